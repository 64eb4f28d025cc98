/* Replays the fuzzers' inputs, and then cuts them and changes bytes in them. */

#include "fuzz/cg-fuzz.h"
#include "support/cg-test.h"

#define N_ROUNDS 40

static void
replay (const char *target, const char *path)
{
  g_autoptr (GBytes) original = cg_test_read_bytes (path);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_bytes_hash (original));
  const int size = (int) g_bytes_get_size (original);
  const guint8 *bytes = g_bytes_get_data (original, NULL);

  g_test_message ("%s", path);
  cg_fuzz_run (target, bytes, size);
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autofree guint8 *copy = g_memdup2 (bytes, size);

      for (guint i = 0; i < round % 4; i++)
        copy[g_rand_int_range (random, 0, size)] ^= 1 << g_rand_int_range (random, 0, 8);
      cg_fuzz_run (target, copy, round % 4 == 0 ? g_rand_int_range (random, 1, size + 1) : size);
    }
}

static void
test_target (gconstpointer target)
{
  g_autofree char *folder = g_build_filename (cg_test_source ("tests/data/fuzz"), target, NULL);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint n_inputs = 0;

  for (const char *name; (name = g_dir_read_name (entries)) != NULL; n_inputs++)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      replay (target, path);
    }
  g_assert_cmpuint (n_inputs, >, 0);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  for (guint i = 0; cg_fuzz_get_target (i) != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", cg_fuzz_get_target (i), NULL);

      g_test_add_data_func (path, cg_fuzz_get_target (i), test_target);
    }
  return g_test_run ();
}
