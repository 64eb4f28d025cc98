/* Whatever happens during a save, the earlier file stays whole. */

#include "formats/io/cg-output.h"
#include "support/cg-test.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define NOBODY 65534
#define SIZE (1 << 20)

static gboolean
replace (const char *path, char letter)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) content = g_bytes_new_take (g_strnfill (SIZE, letter), SIZE);

  return cg_output_replace (file, content, NULL);
}

/* Returns the letter that fills the file. */
static char
assert_whole (const char *path)
{
  g_autofree char *text = cg_test_read (path);

  g_assert_cmpuint (strspn (text, (const char[]){ text[0], '\0' }), ==, SIZE);
  return text[0];
}

static guint
count_scratch_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (cg_test_scratch (""), 0, NULL);
  guint n = 0;

  while (g_dir_read_name (folder) != NULL)
    n++;
  return n;
}

static int
wait_for (pid_t child)
{
  int status;

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  return status;
}

/* A limit on file size fails a write part of the way through, as a full disk does. */
static void
test_size_limit (void)
{
  const char *path = cg_test_write ("kept.callgaze", "earlier");
  g_autofree char *message =
      run_program (1, "sh", "-c", "ulimit -f 8; exec \"$@\"", "sh", cg_test_get_cli (), "convert",
                   cg_test_calc (), "-o", path);
  g_autofree char *kept = cg_test_read (path);

  assert_contains (message, "too large");
  g_assert_cmpstr (kept, ==, "earlier");
  g_assert_cmpuint (count_scratch_files (), ==, 1);
}

/* The disk is a tiny one in a mount namespace of its own, and ends with the script. */
static void
test_full_disk (void)
{
  static const char script[] =
      "mount -t tmpfs -o size=16k tmpfs \"$1\" && cd \"$1\" || exit\n"
      "echo earlier >kept.callgaze\n"
      "\"$2\" convert \"$3\" -o kept.callgaze 2>&1; echo status $?; ls; cat kept.callgaze";
  g_autofree char *ability =
      run_program (0, "sh", "-c", "unshare -rm mount -t tmpfs tmpfs \"$0\" && echo yes; true",
                   cg_test_scratch (""));
  g_autofree char *output = NULL;

  if (*ability == '\0')
    {
      g_test_skip ("This machine allows no private mounts");
      return;
    }
  output = run_program (0, "unshare", "-rm", "sh", "-c", script, "sh", cg_test_scratch (""),
                        cg_test_get_cli (), cg_test_calc ());
  assert_contains (output, "No space left on device\nstatus 1\nkept.callgaze\nearlier\n");
}

static void
test_killed_while_writing (void)
{
  const char *path = cg_test_scratch ("kept");
  pid_t child;

  g_assert_true (replace (path, 'a'));
  child = fork ();
  if (child == 0)
    {
      setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ SIZE / 2, SIZE / 2 });
      _exit (replace (path, 'b'));
    }
  g_assert_cmpint (WTERMSIG (wait_for (child)), ==, SIGXFSZ);
  g_assert_cmpint (assert_whole (path), ==, 'a');
}

static void
test_killed_at_any_moment (void)
{
  const char *path = cg_test_scratch ("kept");

  g_assert_true (replace (path, 'a'));
  for (gulong microseconds = 0; microseconds < 20000; microseconds += 333)
    {
      const pid_t child = fork ();

      g_assert_cmpint (child, >=, 0);
      if (child == 0)
        for (int i = 0;; i++)
          replace (path, (char) ('a' + i % 26));
      g_usleep (microseconds);
      kill (child, SIGKILL);
      wait_for (child);
      assert_whole (path);
    }
}

static void
assert_refused_for_user (int folder_mode, int file_mode)
{
  const char *path = cg_test_scratch ("kept");
  pid_t child;

  g_assert_true (replace (path, 'a'));
  g_chmod (path, file_mode);
  g_chmod (cg_test_scratch (""), folder_mode);
  child = fork ();
  if (child == 0)
    _exit (geteuid () == 0 && setuid (NOBODY) != 0   ? 2
           : !g_file_test (path, G_FILE_TEST_EXISTS) ? 3
                                                     : replace (path, 'b'));
  g_assert_cmpint (wait_for (child), ==, 0);
  g_chmod (cg_test_scratch (""), 0755);
  g_assert_cmpint (assert_whole (path), ==, 'a');
}

/* Root may write anywhere, so the child becomes another user, who must be able to get there. */
static void
open_scratch_to_others (void)
{
  g_autofree char *folder = g_strdup (cg_test_scratch (""));

  while (strlen (folder) > strlen (g_get_user_cache_dir ()) - 1)
    {
      g_chmod (folder, 0755);
      *strrchr (folder, '/') = '\0';
    }
}

static void
test_read_only (void)
{
  open_scratch_to_others ();
  assert_refused_for_user (0555, 0666);
  assert_refused_for_user (0777, 0444);
}

static void
test_link_and_mode (void)
{
  const char *path = cg_test_write ("private", "earlier");
  GStatBuf status;

  g_chmod (path, 0600);
  g_assert_no_errno (symlink (path, cg_test_scratch ("link")));
  g_assert_true (replace (cg_test_scratch ("link"), 'b'));
  g_assert_cmpint (assert_whole (path), ==, 'b');
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/saving/size-limit", test_size_limit);
  g_test_add_func ("/saving/full-disk", test_full_disk);
  g_test_add_func ("/saving/killed-while-writing", test_killed_while_writing);
  g_test_add_func ("/saving/killed-at-any-moment", test_killed_at_any_moment);
  g_test_add_func ("/saving/read-only", test_read_only);
  g_test_add_func ("/saving/link-and-mode", test_link_and_mode);
  return g_test_run ();
}
