/* Each kind of finding where it is true, and silence where it would be doubtful. */
#include "formats/stacks/cg-stacks.h"
#include "present/cg-finding-text.h"
#include "present/cg-run-text.h"
#include "support/cg-test.h"

static CgFindings *
find_in (CgAnalysis *analysis)
{
  CgFindings *findings = cg_findings_new (analysis, NULL);

  cg_analysis_unref (analysis);
  return findings;
}

static const CgFinding *
get_kind (const CgFindings *findings, CgFindingKind kind)
{
  for (gsize i = 0; i < findings->list.length; i++)
    if (findings->list.items[i].kind == kind)
      return &findings->list.items[i];
  return NULL;
}

/* The first finding of that kind holds @part. Without one, there is no such finding. */
#define assert_finding(findings, kind, part) check_finding (G_STRLOC, findings, kind, part)

static void
check_finding (const char *where, const CgFindings *findings, CgFindingKind kind, const char *part)
{
  const CgFinding *finding = get_kind (findings, kind);
  g_autofree char *text = finding != NULL ? cg_finding_dup_text (findings, finding) : NULL;

  if (part != NULL ? text == NULL || strstr (text, part) == NULL : text != NULL)
    g_test_fail_printf ("%s: %s", where, text != NULL ? text : "no such finding");
}

static void
assert_text_gives (const char *text, CgFindingKind kind, const char *part)
{
  g_autoptr (CgFindings) findings = find_in (cg_test_analyse_text (text));

  check_finding (part != NULL ? part : cg_finding_kind_names[kind], findings, kind, part);
}

static CgFindings *
compare (const char *before, const char *after)
{
  g_autoptr (CgDocument) base = cg_test_load (before);
  g_autoptr (CgDocument) own = cg_test_load (after);
  g_autoptr (CgViewState) state = cg_view_state_new ();

  state->compare.mode = CG_COMPARE_FILE;
  return find_in (cg_analysis_new_with_base (own->profile, base->profile, state, NULL, NULL, NULL));
}

static void
test_calc (void)
{
  g_autoptr (CgFindings) findings = find_in (cg_test_analyse (cg_test_calc (), NULL));

  g_assert_cmpuint (cg_findings_get_focus (findings), ==,
                    cg_test_find (findings->analysis, "lookup"));
  g_assert_cmpstr (findings->list.items[0].proof->centre->function.name, ==, "lookup");
  assert_finding (findings, CG_FINDING_HOT_FUNCTION, "lookup takes 41%, mostly in __strcmp_avx2.");
  assert_finding (findings, CG_FINDING_HOT_FUNCTION, "calc.c:33");
  assert_finding (findings, CG_FINDING_FREQUENT_CALL, "176 k times, always from lookup");
  assert_finding (findings, CG_FINDING_CYCLE, "3 functions takes 62%");
}

static void
test_marks (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_auto (GStrv) marks = g_strsplit ("lookup", " ", -1);
  g_autoptr (CgFindings) findings = NULL;

  cg_set_strv (&state->not_mine, marks);
  findings = find_in (cg_test_analyse (cg_test_calc (), state));
  assert_finding (findings, CG_FINDING_HOT_FUNCTION,
                  "parse_variable takes 42%, nearly all in lookup");
}

static void
test_go (void)
{
  const char *before = cg_test_source ("tests/findings/go-before.pprof");
  const char *after = cg_test_source ("tests/findings/go-after.pprof");
  g_autoptr (CgFindings) alone = find_in (cg_test_analyse (before, NULL));
  g_autoptr (CgFindings) fixed = compare (before, after);
  g_autoptr (CgFindings) broken = compare (after, before);
  g_autoptr (CgFindings) same = compare (before, before);

  g_assert_cmpuint (cg_findings_get_focus (alone), ==,
                    cg_test_find (alone->analysis, "main.valid"));
  assert_finding (alone, CG_FINDING_HOT_FUNCTION, "nearly all in regexp.MustCompile");
  assert_finding (alone, CG_FINDING_HOT_FUNCTION, "main.go:28");
  assert_finding (fixed, CG_FINDING_CHANGE, "main.valid fell by 2.02 s");
  g_assert_cmpuint (fixed->list.length, ==, 1);
  assert_finding (broken, CG_FINDING_CHANGE,
                  "main.valid grew by 2.02 s, mostly in regexp.MustCompile");
  g_assert_cmpuint (same->list.length, ==, 0);
}

static void
test_chance (void)
{
  const char *before = cg_test_write ("a.folded", "main;a 100\nmain;b 100\n");
  g_autoptr (CgFindings) noise =
      compare (before, cg_test_write ("b.folded", "main;a 120\nmain;b 90\n"));
  g_autoptr (CgFindings) slower =
      compare (before, cg_test_write ("d.folded", "main;a 200\nmain;b 190\n"));
  g_autoptr (CgFindings) real =
      compare (before, cg_test_write ("c.folded", "main;a 200\nmain;b 90\n"));

  g_assert_cmpuint (noise->list.length, ==, 0);
  g_assert_cmpuint (slower->list.length, ==, 0);
  g_assert_cmpuint (real->list.length, ==, 1);
  assert_finding (real, CG_FINDING_CHANGE, "a grew by 100.");
}

static void
test_costs (void)
{
  assert_text_gives (
      "clone3;start_thread;std::__invoke_impl<void>;shop::Stats<int>::add;std::sort<int*>;"
      "std::__introsort_loop<int*> 400\n_start;main;shop::load 300\n_start;main 300\n",
      CG_FINDING_HOT_FUNCTION, "shop::Stats<…>::add takes 40%, nearly all in std::sort");
  assert_text_gives ("main.work 700\nruntime.gcBgMarkWorker;runtime.scanobject 300\n",
                     CG_FINDING_FOREIGN_COST, "runtime.scanobject takes 30%");
  assert_text_gives ("std::a;std::b 700\nstd::a 300\n", CG_FINDING_FOREIGN_COST,
                     "std::b takes 70%");
  assert_text_gives ("server;__libc_start_main;free 900\n", CG_FINDING_HOT_FUNCTION, NULL);
  /* Freed memory has no shares. */
  assert_text_gives ("events: Memory\nfn=fill\n1 90\nfn=drop\n1 -80\n", CG_FINDING_HOT_FUNCTION,
                     NULL);
}

static void
test_waiting (void)
{
  assert_text_gives ("main;fetch;pthread_cond_wait 600\nmain 400\n", CG_FINDING_WAITING,
                     "fetch takes 60%, mostly waiting in pthread_cond_wait");
  assert_text_gives ("main;fetch;std::waiter_count 600\nmain 400\n", CG_FINDING_WAITING, NULL);
  assert_text_gives ("(idle) 600\nmain 400\n", CG_FINDING_IDLE, "idle for 60%");
}

static CgId
add_stack (CgStacks *stacks, const char *caller, const char *callee)
{
  const char *const names[] = { caller, callee };
  CgStackTop top = CG_EMPTY_STACK;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cg_stacks_push (
        stacks, &top, CG_CONTEXT_FRAME,
        cg_stacks_add_function (stacks, cg_span_of (names[i]), CG_EMPTY_STRING, CG_EMPTY_STRING),
        CG_EMPTY_STRING, 0);
  return cg_stacks_find_leaf (stacks, &top);
}

/* In a run of a second, main() waits for its threads, and add() so many milliseconds for a lock. */
static CgFindings *
find_in_waits (const char *event, CgTime milliseconds)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  g_autoptr (CgStacks) stacks = cg_stacks_new (builder, CG_COUNT_SAMPLES);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgProfile) profile = NULL;
  const CgId cpu = cg_stacks_find_event (stacks, cg_span_of ("cpu"), CG_UNIT_SECONDS, 1e-9);
  const CgId off = cg_stacks_find_event (stacks, cg_span_of (event), CG_UNIT_SECONDS, 1e-9);
  const CgId first = cg_stacks_find_track (stacks, cg_span_of ("1"));
  const CgId second = cg_stacks_find_track (stacks, cg_span_of ("2"));

  cg_builder_set_format (builder, "perf");
  for (CgTime i = 500; i < 1000; i++)
    cg_stacks_add_sample (stacks, second, add_stack (stacks, "add", "std::sort"), cpu, 1000000,
                          i * 1000000);
  cg_stacks_add_wait (stacks, first, add_stack (stacks, "main", "std::thread::join"), off, 0,
                      CG_TIME_PER_SECOND);
  cg_stacks_add_wait (stacks, second, add_stack (stacks, "add", "std::mutex::lock"), off, 0,
                      milliseconds * 1000000);
  g_assert_true (cg_stacks_finish (stacks, NULL));
  profile = cg_builder_finish (builder, NULL);
  return find_in (cg_analysis_new (profile, state, NULL, NULL, NULL));
}

static void
test_off_cpu (void)
{
  g_autoptr (CgFindings) held_up = find_in_waits ("off-cpu", 250);
  g_autoptr (CgFindings) blocked = find_in_waits ("blocked", 250);
  g_autoptr (CgFindings) unhindered = find_in_waits ("off-cpu", 20);

  assert_finding (blocked, CG_FINDING_WAITING, "add waits for a lock for 250 ms.");
  assert_finding (unhindered, CG_FINDING_WAITING, NULL);
  assert_finding (held_up, CG_FINDING_WAITING,
                  "add waits off the CPU for 250 ms, mostly in std::mutex::lock.");
  g_assert_cmpuint (held_up->list.length, ==, 2);
  g_assert_cmpstr (held_up->list.items[1].proof->event, ==, "off-cpu");
}

/* Appends samples in the text of "perf script". @stack is "callee caller", a binary after an "@".
 */
static void
add_samples (GString *text, const char *thread, int count, const char *stack)
{
  static int now;
  g_auto (GStrv) frames = g_strsplit (stack, " ", -1);

  for (int i = 0; i < count; i++, now++)
    {
      g_string_append_printf (text, "%s %d.%03d000: 1000000 cpu-clock:\n", thread, now / 1000,
                              now % 1000);
      for (char **frame = frames; *frame != NULL; frame++)
        {
          const char *at = strchr (*frame, '@');

          g_string_append_printf (text, "\t1000 %.*s (%s)\n", (int) strcspn (*frame, "@"), *frame,
                                  at != NULL ? at + 1 : "/srv/app");
        }
      g_string_append_c (text, '\n');
    }
}

static void
check_samples (int n_first, const char *first, int n_second, const char *second, CgFindingKind kind,
               const char *part)
{
  g_autoptr (GString) text = g_string_new (NULL);

  add_samples (text, "app 1", n_first, first);
  add_samples (text, "app 1", n_second, second);
  assert_text_gives (text->str, kind, part);
}

static void
test_poor_recordings (void)
{
  check_samples (30, "work main", 0, "", CG_FINDING_FEW_SAMPLES, "only 30 samples");
  check_samples (30, "work main", 0, "", CG_FINDING_FEW_SAMPLES, "perf record -F");
  check_samples (4, "work main", 0, "", CG_FINDING_HOT_FUNCTION, NULL);
  check_samples (100, "work main", 0, "", CG_FINDING_FEW_SAMPLES, NULL);
  check_samples (50, "work main", 150, "[unknown] main", CG_FINDING_NO_SYMBOLS, "75%");
  check_samples (50, "work main", 150, "[unknown]@/usr/lib/libz.so work main",
                 CG_FINDING_NO_SYMBOLS, NULL);
  check_samples (50, "work main", 150, "std::sort", CG_FINDING_BROKEN_STACKS, "--call-graph dwarf");
  check_samples (50, "work main", 150, "std::sort", CG_FINDING_HOT_FUNCTION, "at least 25%");
  check_samples (50, "work main", 150, "std::sort clone3", CG_FINDING_BROKEN_STACKS, NULL);
  check_samples (50, "work", 150, "std::sort", CG_FINDING_NO_STACKS, "75%");
}

static void
check_threads (const char *second, int n_second, const char *stack, const char *part)
{
  g_autoptr (GString) text = g_string_new (NULL);

  add_samples (text, "app 1", 20, "load main");
  add_samples (text, "worker-0 2", 300, "work clone3");
  add_samples (text, second, n_second, stack);
  assert_text_gives (text->str, CG_FINDING_IMBALANCE, part);
}

static void
test_imbalance (void)
{
  check_threads ("worker-1 3", 100, "work clone3", "has 1.5 times the mean");
  check_threads ("worker-1 3", 280, "work clone3", NULL);
  check_threads ("worker-1 3", 100, "write clone3", NULL);
  check_threads ("painter 3", 100, "work clone3", NULL);
}

static void
test_stretch (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (CgFindings) findings = NULL;
  g_autoptr (CgFindings) proved = NULL;
  const CgFinding *stretch;

  add_samples (text, "app 1", 900, "serve main");
  add_samples (text, "app 1", 200, "evict serve main");
  add_samples (text, "app 1", 900, "serve main");
  findings = find_in (cg_test_analyse_text (text->str));
  stretch = get_kind (findings, CG_FINDING_STRETCH);
  assert_finding (findings, CG_FINDING_STRETCH, "evict takes 100%");
  g_assert_nonnull (stretch);
  g_assert_cmpfloat_with_epsilon (cg_time_to_seconds (stretch->range.from), 0.9, 0.002);
  g_assert_cmpfloat_with_epsilon (cg_time_to_seconds (stretch->range.to), 1.1, 0.002);
  g_assert_cmpint (stretch->target->kind, ==, CG_TARGET_RANGE);

  proved =
      find_in (cg_analysis_new (findings->analysis->profile, stretch->proof, NULL, NULL, NULL));
  g_assert_cmpuint (cg_findings_get_focus (proved), ==, cg_test_find (proved->analysis, "evict"));
  check_samples (900, "serve main", 900, "serve main", CG_FINDING_STRETCH, NULL);
}

static void
check_calls (int longest, const char *part)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int i = 0, now = 0; i < 200; i++)
    {
      const int length = i == 100 ? longest : 1000;

      g_string_append_printf (
          text, "%s{\"ph\":\"X\",\"name\":\"handle\",\"pid\":1,\"tid\":1,\"ts\":%d,\"dur\":%d}",
          i > 0 ? "," : "", now, length);
      now += length;
    }
  g_string_append (text, "]");
  assert_text_gives (text->str, CG_FINDING_LONG_CALL, part);
}

static void
test_long_call (void)
{
  check_calls (80000, "One call of handle lasts 80.0 ms, far longer than the other 199.");
  check_calls (15000, NULL);
}

static void
test_ratios (void)
{
  assert_text_gives (
      "events: Ir Dr D1mr\nfn=columns\n1 900000 200000 100000\nfn=rows\n1 900000 200000 900\n",
      CG_FINDING_RATIO, "L1 data read misses reach 50% in columns");
  assert_text_gives ("events: Ir Dr D1mr\nfn=columns\n1 900000000 200000 100000\n",
                     CG_FINDING_RATIO, NULL);
}

static void
test_command (void)
{
  static const char *const commands[][2] = {
    { "./calc -F 3", "./calc -F 3" },
    { "/usr/bin/perf record -q -F 499 --call-graph dwarf -o o.data ./orders -e 3",
      "./orders -e 3" },
    { "perf record -gF 99 -F99 -- sort -r", "sort -r" },
    { "perf record -g -p 12", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *text = g_strdup_printf ("cmd: %s\nevents: Ir\nfn=a\n1 1\n", commands[i][0]);
      g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (text);
      g_autofree char *command = cg_run_dup_command (analysis);

      g_assert_cmpstr (command, ==, commands[i][1]);
    }
}

/* Every sample gives at most seven whole findings, whose proofs can be shown. */
static void
test_samples (void)
{
  const char *root = cg_test_source ("tests/data");
  g_autofree char *list = run_program (0, "find", root, "-type", "f", "-not", "-path", "*/fuzz/*");
  g_auto (GStrv) paths = g_strsplit (g_strchomp (list), "\n", -1);
  guint kinds = 0;

  for (char **path = paths; *path != NULL; path++)
    {
      g_autoptr (CgDocument) document = cg_test_try_load (*path, NULL);
      g_autoptr (CgViewState) state = cg_view_state_new ();
      g_autoptr (CgFindings) findings = NULL;

      if (document == NULL || document->profile == NULL)
        continue;
      findings = find_in (cg_analysis_new (document->profile, state, NULL, NULL, NULL));
      g_assert_cmpuint (findings->list.length, <=, CG_MAX_FINDINGS);
      for (gsize i = 0; i < findings->list.length; i++)
        {
          const CgFinding *finding = &findings->list.items[i];
          g_autofree char *text = cg_finding_dup_text (findings, finding);
          g_autoptr (CgAnalysis) proof =
              cg_analysis_new (document->profile, finding->proof, findings->analysis, NULL, NULL);

          kinds |= 1U << finding->kind;
          g_assert_true (g_utf8_validate (text, -1, NULL) && strpbrk (text, "0123456789") != NULL);
          g_assert_true (finding->share > 0 && finding->share <= 1);
          if (finding->function != CG_NONE)
            g_assert_true (proof->figures->node_flags[cg_target_find_node (finding->proof->selected,
                                                                           proof->graph)]
                           & CG_NODE_ACTIVE);
        }
    }
  g_assert_true (kinds & 1U << CG_FINDING_OPERATOR);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/findings/calc", test_calc);
  g_test_add_func ("/findings/marks", test_marks);
  g_test_add_func ("/findings/go", test_go);
  g_test_add_func ("/findings/chance", test_chance);
  g_test_add_func ("/findings/costs", test_costs);
  g_test_add_func ("/findings/waiting", test_waiting);
  g_test_add_func ("/findings/off-cpu", test_off_cpu);
  g_test_add_func ("/findings/poor-recordings", test_poor_recordings);
  g_test_add_func ("/findings/imbalance", test_imbalance);
  g_test_add_func ("/findings/ratios", test_ratios);
  g_test_add_func ("/findings/command", test_command);
  g_test_add_func ("/findings/samples", test_samples);
  g_test_add_func ("/findings/long-call", test_long_call);
  g_test_add_func ("/findings/stretch", test_stretch);
  return g_test_run ();
}
