/* How numbers, names and events are written. */
#include "model/cg-names.h"
#include "present/cg-numbers.h"

#include <string.h>

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_numbers (void)
{
  assert_text (cg_text_for_count (9999), "9999");
  assert_text (cg_text_for_count (10000), "10.0 k");
  assert_text (cg_text_for_count (915000), "915 k");
  assert_text (cg_text_for_count (999700), "1.00 M");
  assert_text (cg_text_for_count (-373750374), "-374 M");
  assert_text (cg_text_for_count (CG_COST_MAX), "9.22 E");
  assert_text (cg_text_for_precise_count (-373750374), "-373\u202f750\u202f374");
  assert_text (cg_text_for_seconds (0.4681), "468 ms");
  assert_text (cg_text_for_rough_share (0.394), "39%");
  assert_text (cg_text_for_rough_share (0.997), "99.7%");
}

static void
test_events (void)
{
  static const char *const cases[][3] = {
    { "Time_(10ns)", "Time", "Time_(10ns)" },
    { "Ir", "Instructions", "Instructions (Ir)" },
    { "cycles:uppp", "CPU cycles, user space", "CPU cycles, user space (cycles:uppp)" },
    { "CPUTIME (sec)", "CPU time", "CPU time (CPUTIME (sec))" },
    { "cs:enter", "cs:enter", "cs:enter" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CgEventType) event = cg_event_type_new (cases[i][0]);

      assert_text (cg_text_for_event (event), cases[i][1]);
      assert_text (cg_text_for_named_event (event), cases[i][2]);
    }
}

static void
test_names (void)
{
  static const struct
  {
    const char *name;
    glong max_chars;
    const char *expected;
  } cases[] = {
    { "__libc_start_main@@GLIBC_2.34", 80, "__libc_start_main" },
    { "memcpy@GLIBC_2.2.5'2", 80, "memcpy'2" },
    { "memcpy@plt", 80, "memcpy@plt" },
    { "mail@HOME", 80, "mail@HOME" },
    { "shop::Stats<std::vector<int> >::add(double) const", 16, "Stats<…>::add" },
    { "void std::__invoke_impl<void, void (*)(int)>(std::__invoke_other, int&&)", 26,
      "std::__invoke_impl<…>(…)" },
    { "bool std::operator< <int>(int, int)", 24, "std::operator< <…>(…)" },
    { "(anonymous namespace)::Reader::next[abi:cxx11]()", 14, "Reader::next" },
    { "std::rt::lang_start::<fn() -> (), app::main::{closure#0}, isize>", 20, "rt::lang_start<…>" },
    { "std::rt::lang_start::<()>::{closure#0}", 28, "lang_start<…>::{closure#0}" },
    { "<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop::h0123456789abcdef", 14,
      "Vec<…>::drop" },
    { "github.com/acme/shop/server.(*Server).handle.func1", 24, "(*Server).handle.func1" },
    { "java.util.concurrent.ConcurrentHashMap.put", 24, "ConcurrentHashMap.put" },
    { "visit_children (site-packages/walker/tree.py:120)", 20, "visit_children" },
    { "App\\Http\\Kernel->handle", 15, "Kernel->handle" },
    { "an_uncommonly_long_identifier", 13, "an_uncom…fier" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (cg_text_shorten_name (cases[i].name, cases[i].max_chars), cases[i].expected);
  assert_text (cg_text_brief_name ("int shop::Stats<int>::add<long>(long) const", 60),
               "shop::Stats<…>::add<…>");
  assert_text (cg_text_brief_name ("(below main)", 60), "(below main)");
}

/* Whatever the brackets, the result is valid and fits. */
static void
test_any_name_fits (void)
{
  static const char *const pieces[] = { "<", ">",  "(", ")",    "::",     "/",        ".",  "é",
                                        " ", "->", "[", " as ", "<impl ", "operator", "@@", "A_1" };
  g_autoptr (GRand) random = g_rand_new_with_seed (18);

  for (int round = 0; round < 20000; round++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      const glong max_chars = g_rand_int_range (random, 1, 20);
      g_autofree char *text = NULL;

      for (int n = g_rand_int_range (random, 0, 16); n > 0; n--)
        g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      text = (round % 2 == 0 ? cg_text_shorten_name : cg_text_brief_name) (name->str, max_chars);
      g_assert_true (g_utf8_validate (text, -1, NULL));
      g_assert_cmpint (g_utf8_strlen (text, -1), <=, max_chars);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wording/numbers", test_numbers);
  g_test_add_func ("/wording/events", test_events);
  g_test_add_func ("/wording/names", test_names);
  g_test_add_func ("/wording/any-name-fits", test_any_name_fits);
  return g_test_run ();
}
