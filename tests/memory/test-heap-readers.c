/* The readers of memory profiles: the right figures of real samples, damage, and refusals. */
#include "formats/cg-reading-test.h"

#define HEAPTRACK                                                                                  \
  "v 10400 3\nX ./a\ns 4 main\ns 1 f\ns 6 malloc\ni 1 0 1\ni 2 0 2\ni 3 0 3\n"                     \
  "t 1 0\nt 2 1\nt 3 2\na a 3\na 64 1\n"
#define MASSIF "desc: (none)\ncmd: ./a\ntime_unit: i\n"
#define SNAPSHOT(time, size, kind)                                                                 \
  "snapshot=0\ntime=" #time "\nmem_heap_B=" #size "\nmem_stacks_B=0\nheap_tree=" #kind "\n"

static void
check_row (char *const *row)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  CgId node;

  g_test_message ("%s %s %s", row[0], row[1], row[2]);
  cg_set_string (&state->event, *row[1] != '\0' ? row[1] : NULL);
  analysis = cg_test_analyse (cg_test_sample (row[0]), state);
  g_assert_false (cg_profile_is_damaged (analysis->profile));
  if (g_str_equal (row[2], "(total)"))
    {
      g_assert_cmpint (analysis->figures->total, ==, g_ascii_strtoll (row[3], NULL, 10));
      return;
    }
  node = cg_test_find (analysis, row[2]);
  g_assert_cmpuint (node, !=, CG_NONE);
  g_assert_cmpint (analysis->figures->self[node], ==, g_ascii_strtoll (row[3], NULL, 10));
  g_assert_cmpint (analysis->figures->inclusive[node], ==, g_ascii_strtoll (row[4], NULL, 10));
}

static void
test_expected (void)
{
  g_autofree char *table = cg_test_read (cg_test_source ("tests/memory/expected.tsv"));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (table), "\n", 0);

  g_assert_cmpuint (g_strv_length (lines), >, 50);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", 0);

      check_row (row);
    }
}

static void
test_heaptrack (void)
{
  /* The peak is where the total first reaches its highest. */
  assert_text (HEAPTRACK "+ 0\n+ 1\n- 0\n- 1\n+ 0\n", "f 10/10, main 100/110");
  assert_text ("v 10200 2\nX ./a\ns two words\ni 1 0 1\nt 1 0\na 8 1\n+ 0\n", "two words 8/8");
  assert_text (HEAPTRACK "+ 0\n- 1\n+ 7\n", "f 10/10, main 0/10 !15 !16 damaged");
  assert_text (HEAPTRACK "+ 0\n+ 1", "f 10/10, main 0/10 !15 damaged");
  assert_text (HEAPTRACK "A\n+ 0\n", "f 10/10, main 0/10 !14");
  assert_text (HEAPTRACK "a 5 0\n+ 2\n", "[unknown] 5/5, f 0/0, main 0/0");
  assert_text ("v 1\nv;w 2\n", "v 1/3, w 2/2");
}

static void
test_massif (void)
{
  assert_text (
      MASSIF SNAPSHOT (1, 100, peak) "n2: 100 (heap allocation functions)\n"
                                     " n1: 95 0x1: f(int (*)()) (in /a (1)/b.so)\n"
                                     "  n0: 90 0x2: g() const\n"
                                     " n0: 5 in 2 places, all below massif's threshold (1.00%)\n",
      "[below threshold] 5/5, f(int (*)()) 95/95, g() const 0/90");
  /* Massif chooses its peak with the overhead, so another snapshot may hold more. */
  assert_text (MASSIF SNAPSHOT (1, 8, peak) "n1: 8 (heap)\n n0: 8 0x1: f (a.c:1)\n" SNAPSHOT (
                   2, 9, detailed) "n1: 9 (heap)\n n0: 9 0x1: f (a.c:1)\n",
               "f 8/8");
  assert_text (MASSIF SNAPSHOT (1, 8, empty) SNAPSHOT (2, 5, empty), "[unknown] 8/8 !0");
  assert_text (MASSIF SNAPSHOT (1, 8, peak) "n2: 8 (heap)\n n0: 5 0x1: f (a.c:1)\n",
               "[unknown] 3/3, f 5/5 !10 damaged");
}

static void
test_dhat (void)
{
  assert_read (
      write_json ("{'dhatFileVersion':2,'mode':'rust-heap','pps':[{'tb':7,'tbk':1,'fs':[1,2,3]}],"
                  "'ftbl':['[root]','0x1: malloc (in /x)','0x2: a::f (src/a.rs:3:9)',"
                  "'0x3: main (???:0:0)']}"),
      1, "a::f 7/7, main 0/7");
  assert_read (
      write_json ("{'dhatFileVersion':2,'pps':[{'tb':7,'fs':[1,9]}],'ftbl':['[root]','f']}"), 1,
      "f 7/7 !1 damaged");
}

static void
test_collected_script (void)
{
  g_autofree char *text = run_cli (
      0, "report",
      write_json ("{'head':{'callFrame':{'functionName':'(root)'},'selfSize':0,'children':[{"
                  "'callFrame':{'functionName':'load','url':'node:internal/x','scriptId':'3'},"
                  "'children':[{'callFrame':{'functionName':'keep','url':'','scriptId':'81'},"
                  "'children':[{'callFrame':{'functionName':'push','url':'','scriptId':'0'},"
                  "'selfSize':900}]}]}]}}"));

  assert_contains (text, "keep holds 100% of the memory in use.");
  assert_contains (text, "through push.");
}

static void
test_refusals (void)
{
  assert_refused (cg_test_source ("tests/memory/shop.raw.zst"), "heaptrack_interpret");
  assert_refused (write_json ("{'snapshot':{'meta':{}}}"), "heap snapshot");
  assert_refused (cg_test_write ("x", HEAPTRACK), "no allocations");
  assert_refused (cg_test_write ("x", HEAPTRACK "+ 0\n" HEAPTRACK), "several recordings");
  assert_refused (cg_test_write ("x", MASSIF SNAPSHOT (0, 0, empty)), "--trace-children");
  assert_refused (write_json ("{'dhatFileVersion':3}"), "version 2");
  assert_refused (write_json ("{'dhatFileVersion':2,'pps':[{'tb':7,'fs':[1]},"), "cut short");
  assert_refused (write_json ("{'head':{'callFrame':{},'selfSize':0}}"), "no live memory");
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) text = g_string_new (MASSIF SNAPSHOT (1, 8, peak));

  for (int depth = 0; depth < 4100; depth++)
    g_string_append_printf (text, "%*sn1: 8 0x1: f\n", depth, "");
  assert_refused (cg_test_write ("x", text->str), "limit of 4,096 frames");
}

static JsonObject *
get_event (JsonObject *report)
{
  return json_object_get_object_member (report, "event");
}

static void
test_levels_stay_apart (void)
{
  const char *first = cg_test_sample ("recorded-shop.massif");
  const char *second = cg_test_sample ("recorded-no-peak.massif");
  g_autofree char *json = run_cli (0, "report", "--json", first, second);
  g_autofree char *added = run_cli (0, "report", "--json", "--part=1-2", first, second);
  g_autoptr (JsonObject) report = cg_test_parse (json);

  g_assert_cmpstr (json_object_get_string_member (get_event (report), "kind"), ==, "level");
  g_assert_cmpint (json_object_get_int_member (get_event (report), "total"), ==, 270704);
  assert_contains (json, "does not add up");
  g_assert_null (strstr (json, "added-levels"));
  assert_contains (added, "added-levels");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/heap/expected", test_expected);
  g_test_add_func ("/heap/heaptrack", test_heaptrack);
  g_test_add_func ("/heap/massif", test_massif);
  g_test_add_func ("/heap/dhat", test_dhat);
  g_test_add_func ("/heap/collected-script", test_collected_script);
  g_test_add_func ("/heap/refusals", test_refusals);
  g_test_add_func ("/heap/deep-stack", test_deep_stack);
  g_test_add_func ("/heap/levels-stay-apart", test_levels_stay_apart);
  return g_test_run ();
}
