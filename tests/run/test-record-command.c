/* "callgaze-cli record" with real programs and real profilers. Each program takes a word that says
 * how it ends, and makes the file "ready" once it has done its work. */

#include "support/cg-recording.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define PERF_OPTIONS "-e cpu-clock --no-bpf-event"

typedef struct
{
  const char *name;
  const char *file;
  const char *tool; /* that must be installed */
  const char *command[3];
  const char *format;
  const char *hot;
} Language;

static const Language languages[] = {
  { "cpp", "hot.cpp", "perf", { "./hot" }, "perf-script", "work::grind(long)" },
  { "python", "hot.py", "python3", { "python3", "hot.py" }, "pstats", "grind" },
  { "node", "hot.js", "node", { "node", "hot.js" }, "cpuprofile", "grind" },
  { "java", "Hot.java", "javac", { "java", "Hot" }, "jfr", "Hot.grind" },
  { "php", "hot.php", "php", { "php", "hot.php" }, "callgrind", "grind" },
};

static const Language *const native = &languages[0], *const python = &languages[1];

static void
copy_program (const Language *language)
{
  g_autofree char *name = g_build_filename ("tests/run", language->file, NULL);
  g_autofree char *text = cg_test_read (cg_test_source (name));

  cg_test_write (language->file, text);
  if (language == native)
    g_free (cg_test_shell ("g++ -g -O1 -o hot hot.cpp"));
  else if (g_str_equal (language->tool, "javac"))
    g_free (cg_test_shell ("javac -J-XX:TieredStopAtLevel=1 Hot.java"));
}

static gboolean
prepare (const Language *language)
{
  if (language == native ? !cg_test_can_record (PERF_OPTIONS)
                         : !cg_test_has_program (language->tool))
    return FALSE;
  copy_program (language);
  return TRUE;
}

static void
limit_child (gpointer refuses_perf)
{
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  if (refuses_perf != NULL)
    cg_test_refuse_perf ();
}

/* In the scratch folder, which also serves as the home and for temporary files. */
static GSubprocessLauncher *
new_launcher (void)
{
  GSubprocessLauncher *launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);

  g_mkdir (cg_test_scratch ("tmp"), 0700);
  g_subprocess_launcher_set_cwd (launcher, cg_test_scratch (""));
  g_subprocess_launcher_setenv (launcher, "TMPDIR", cg_test_scratch ("tmp"), TRUE);
  g_subprocess_launcher_setenv (launcher, "HOME", cg_test_scratch (""), TRUE);
  g_subprocess_launcher_set_child_setup (launcher, limit_child, NULL, NULL);
  return launcher;
}

static GSubprocess *
launch (GSubprocessLauncher *launcher, const char *const *words)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;
  GSubprocess *process;

  g_strv_builder_add_many (builder, cg_test_get_cli (), "record", NULL);
  g_strv_builder_addv (builder, (const char **) words);
  argv = g_strv_builder_end (builder);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  return process;
}

static GSubprocess *
start (const char *const *words)
{
  g_autoptr (GSubprocessLauncher) launcher = new_launcher ();

  return launch (launcher, words);
}

/* Takes ownership of @process. Its output ends only when no child holds the pipe any more. */
static void
finish (GSubprocess *process, int status, const char *const *phrases)
{
  g_autofree char *output = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, NULL));
  g_test_message ("%s", output);
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
  for (; *phrases != NULL; phrases++)
    assert_contains (output, *phrases);
  g_object_unref (process);
}

static void
await_ready (void)
{
  for (int i = 0; !g_file_test (cg_test_scratch ("ready"), G_FILE_TEST_EXISTS); i++)
    {
      g_assert_cmpint (i, <, 12000);
      g_usleep (10000);
    }
}

static void
assert_hot (const Language *language, const char *name)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_scratch (name), NULL);
  const CgId hot = cg_test_find (analysis, language->hot);

  g_assert_cmpstr (cg_profile_get_format (analysis->profile), ==, language->format);
  g_assert_cmpuint (hot, !=, CG_NONE);
  g_assert_cmpint (analysis->figures->inclusive[hot], >, analysis->figures->total / 4);
}

/* @end may be NULL. */
static GSubprocess *
start_language (const Language *language, const char *output, const char *end)
{
  const char *const *command = language->command;

  return start (command[1] != NULL ? WORDS ("-o", output, "--", command[0], command[1], end)
                                   : WORDS ("-o", output, "--", command[0], end));
}

static void
test_language (gconstpointer language)
{
  if (!prepare (language))
    return;
  finish (start_language (language, "whole.callgaze", "exit"), 0, WORDS ("done", "status 3"));
  assert_hot (language, "whole.callgaze");
  finish (start_language (language, "crashed", "crash"), 0, WORDS ("The program "));
  assert_hot (language, "crashed");
  g_assert_cmpint (g_rmdir (cg_test_scratch ("tmp")), ==, 0);
}

static void
test_stop (gconstpointer language)
{
  GSubprocess *process;

  if (!prepare (language))
    return;
  process = start_language (language, "stopped", "never");
  await_ready ();
  g_subprocess_send_signal (process, SIGINT);
  finish (process, 0, WORDS ("was stopped"));
  assert_hot (language, "stopped");
}

static void
test_waiting (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;

  if (!cg_test_can_record ("--no-bpf-event -e context-switches:k") || !prepare (native))
    return;
  finish (start_language (native, "out", "sleep"), 0, WORDS ("--switch-events"));
  analysis = cg_test_analyse_event (cg_test_scratch ("out"), "off-cpu", FALSE);
  g_assert_cmpint (analysis->figures->inclusive[cg_test_find_like (analysis, "work::doze*")], >,
                   150000000);
}

/* Where the tests run as root, this is how other users see perf: at the usual setting of 2, without
 * the kernel. The programs are copied, as that user may not reach the build. */
static void
test_unprivileged (void)
{
  g_autofree char *level = cg_test_shell ("cat /proc/sys/kernel/perf_event_paranoid || true");
  g_autofree char *output = NULL;

  if (getuid () != 0 || !g_str_equal (level, "2\n"))
    {
      g_test_skip ("Needs root, and perf_event_paranoid at 2");
      return;
    }
  if (!cg_test_has_program ("setpriv") || !prepare (native))
    return;
  output = cg_test_shell (
      "d=$(mktemp -d -p /tmp) && cp hot '%s' $d && chown nobody $d && (cd $d && env -i HOME=$d "
      "PATH=/usr/bin:/bin setpriv --reuid=nobody --regid=65534 --clear-groups ./callgaze-cli "
      "record -o out.callgaze ./hot exit 2>&1); mv $d/out.callgaze .; rm -r $d",
      cg_test_get_cli ());
  assert_contains (output, "Waiting time is not measured");
  assert_hot (native, "out.callgaze");
}

static void
test_other_profiler (gconstpointer name)
{
  const gboolean is_heaptrack = g_str_equal (name, "heaptrack");
  g_autoptr (CgAnalysis) analysis = NULL;
  const char *function = g_str_equal (name, "callgrind") ? "work::grind*" : "work::hoard*";

  if (!cg_test_has_program (is_heaptrack ? "heaptrack" : "valgrind"))
    return;
  copy_program (native);
  finish (start (WORDS ("--with", name, "-o", "out", "./hot", "crash", "2000000")), 0,
          WORDS ("signal 11"));
  analysis = cg_test_analyse (cg_test_scratch ("out"), NULL);
  g_assert_cmpstr (cg_profile_get_format (analysis->profile), ==, name);
  g_assert_cmpint (analysis->figures->inclusive[cg_test_find_like (analysis, function)], >,
                   analysis->figures->total / 3);
}

static void
test_attach (void)
{
  g_autoptr (GSubprocessLauncher) launcher = NULL;
  g_autoptr (GSubprocess) program = NULL;
  GSubprocess *process;

  if (!prepare (native))
    return;
  launcher = new_launcher ();
  program = g_subprocess_launcher_spawn (launcher, NULL, "./hot", "watched", NULL);
  await_ready ();
  g_unlink (cg_test_scratch ("ready"));
  process = start (WORDS ("--pid", g_subprocess_get_identifier (program), "-o", "out"));
  await_ready ();
  g_subprocess_send_signal (process, SIGINT);
  finish (process, 0, WORDS ("was stopped"));
  assert_hot (native, "out");
  g_subprocess_send_signal (program, SIGUSR2);
  g_assert_true (g_subprocess_wait (program, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (program), ==, SIGUSR2);
}

static void
test_arguments (void)
{
  if (!prepare (python))
    return;
  g_chmod (cg_test_write ("show", "#!/usr/bin/env python3\nimport os, sys\n"
                                  "print(sys.argv[1:], os.environ['A'], __name__)\n"),
           0700);
  finish (
      start (WORDS ("-o", "out", "--", "env", "A=b c", "./show", "$(touch x); *", "", "--", "-o")),
      0, WORDS ("cProfile", "['$(touch x); *', '', '--', '-o'] b c __main__"));
  g_assert_false (g_file_test (cg_test_scratch ("x"), G_FILE_TEST_EXISTS));
  finish (start (WORDS ("-o", "out", "hot.py", "_exit")), 0, WORDS ("status 4"));
  assert_hot (python, "out");
  finish (start (WORDS ("-o", "out", "python3", "-I", "-c", "")), 1, WORDS ("no profile", "-I"));
  assert_hot (python, "out");
}

static void
test_repeat (void)
{
  if (!prepare (python))
    return;
  g_mkdir (cg_test_scratch ("runs"), 0700);
  cg_test_write ("runs/run-7.prof", "of an earlier series");
  finish (start (WORDS ("--repeat", "2", "-o", "runs", "hot.py", "exit")), 0, WORDS ("run-2.prof"));
  assert_hot (python, "runs/run-1.prof");
  assert_hot (python, "runs/run-2.prof");
  g_assert_false (g_file_test (cg_test_scratch ("runs/run-7.prof"), G_FILE_TEST_EXISTS));
  finish (start (WORDS ("--repeat", "2", "-o", "bad", "hot.py", "crash")), 1, WORDS ("0 of the 2"));
  assert_hot (python, "bad/.run-1.prof");
}

/* The grandchild has left its session and lost its parent, and holds the pipe until it makes
 * "survived". */
static void
test_no_orphans (void)
{
  GSubprocess *process;

  if (!prepare (python))
    return;
  process = start (WORDS ("-o", "out", "hot.py", "daemon"));
  await_ready ();
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_communicate (process, NULL, NULL, NULL, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (process), ==, SIGKILL);
  g_assert_false (g_file_test (cg_test_scratch ("survived"), G_FILE_TEST_EXISTS));
  g_object_unref (process);
}

static void
test_refusals (void)
{
  g_autoptr (GSubprocessLauncher) launcher = new_launcher ();

  finish (start (WORDS ("-o", "out")), 2, WORDS ("No command"));
  finish (start (WORDS ("true")), 2, WORDS ("--output"));
  finish (start (WORDS ("--with", "gdb", "-o", "out", "true")), 2, WORDS ("heaptrack"));
  finish (start (WORDS ("--repeat", "0", "-o", "out", "true")), 2, WORDS ("--repeat"));
  finish (start (WORDS ("-o", "out", "./absent")), 1, WORDS ("“./absent” was not found"));
  finish (start (WORDS ("--with", "node", "-o", "out", "true")), 1, WORDS ("starts with “node”"));
  finish (start (WORDS ("-o", "out", "PATH=/none", "/bin/true")), 1, WORDS ("linux-perf"));
  finish (start (WORDS ("--with", "dhat", "-o", "out", "PATH=/none", "/bin/true")), 1,
          WORDS ("package valgrind"));
  if (!prepare (python) || !cg_test_has_program ("php") || !cg_test_has_program ("perf"))
    return;
  finish (start (WORDS ("-o", "hot.py", "hot.py")), 2, WORDS ("would replace"));
  finish (start (WORDS ("-o", "none/out", "hot.py")), 1, WORDS ("none"));
  finish (start (WORDS ("-o", "out", "PHP_INI_SCAN_DIR=/none", "php", "-r", "")), 1,
          WORDS ("php-xdebug"));
  g_subprocess_launcher_set_child_setup (launcher, limit_child, launcher, NULL);
  finish (launch (launcher, WORDS ("-o", "out", "true")), 1,
          WORDS ("perf_event_paranoid", "--with callgrind"));
  g_assert_false (g_file_test (cg_test_scratch ("ready"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (cg_test_scratch ("out"), G_FILE_TEST_EXISTS));
}

static void
add_case (const char *group, const char *name, gconstpointer data, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/record-command/%s/%s", group, name);

  g_test_add_data_func (path, data, test);
}

int
main (int argc, char **argv)
{
  static const char *const others[] = { "callgrind", "heaptrack", "massif", "dhat" };

  cg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++)
    {
      add_case ("language", languages[i].name, &languages[i], test_language);
      add_case ("stop", languages[i].name, &languages[i], test_stop);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    add_case ("with", others[i], others[i], test_other_profiler);
  g_test_add_func ("/record-command/waiting", test_waiting);
  g_test_add_func ("/record-command/unprivileged", test_unprivileged);
  g_test_add_func ("/record-command/attach", test_attach);
  g_test_add_func ("/record-command/arguments", test_arguments);
  g_test_add_func ("/record-command/repeat", test_repeat);
  g_test_add_func ("/record-command/no-orphans", test_no_orphans);
  g_test_add_func ("/record-command/refusals", test_refusals);
  return g_test_run ();
}
