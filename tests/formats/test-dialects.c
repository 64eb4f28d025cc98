/* The other ways in which perf, pprof and spreadsheets write what their readers read. */

#include "cg-reading-test.h"
#include "formats/cg-units.h"

#define HEADER "app 1 1.000000: 5 cycles:\n"

static void
test_perf_fields (void)
{
  static const char *const lines[] = {
    "app 1 1.000000: 5 401110 add (/a)\n",
    "app 1 1.000000:          5           401110 add+0x1 (/a+0x1110)\n",
    "app 1 [002] KU 2024-05-01 12:00:00.500000 1.000000: 5 cycles: 401110 add (/a)\n",
    "app 1 1.000000: 5 cycles:                0           401110 add (/a)\n",
    "app 1 1.000000: 5 faults: 7f10a000 buffer+0x8 (/a) 401110 add (/a)\n",
    "app 1 1.000000: 5 cycles: 401110 add (/a) ABI:2    AX:0x1 insn: 48 89\n",
    "app 1 1.000000: 5 branches: 401110 add (/a) =>           401200 mul (/a)\n",
    "app 1 1.000000: 5 irq:entry: vec=1 [action=TIMER] ffffffff81000010 add ([kernel.kallsyms])\n",
    "# 1 pool 1 1.000000: 5 cycles:\n\t401110\tadd (/a)\n insn: 48 89\n",
    "app 1 1.000000: sched:sched_stat_sleep: comm=a pid=1 delay=5 [ns]\n\t10 add (/a)\n",
    ("# event : name = a:b, , type = 2, { sample_period, sample_freq } = 5, x\napp 1 1.000000: "
     "a:b: "
     "x\n\t10 add (/a)\n"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    assert_text (lines[i], "add 5/5");
  /* Without a period, an address of digits is none. */
  assert_text ("app 1 1.000000:            401110 add (/a)\n", "add 1/1");
  assert_text (HEADER "10 f (/a)\nbad line\n", "f 5/5 !3 damaged");
  assert_text ("app 1 1.000000: PERF_RECORD_LOST lost 7\n" HEADER "\t10 f (/a)\n", "f 5/5 !1");
  assert_text (HEADER "\t10 [unknown] (/a)\n\t20 [unknown] (/b)\n", "[unknown] 0/5, [unknown] 5/5");
}

/* The stacks, outermost first, with "*" after what is inlined. */
static void
assert_stack (const char *text, const char *expected)
{
  g_autoptr (CgDocument) document = cg_test_load (cg_test_write ("x", text));
  g_autoptr (GString) stack = g_string_new (NULL);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (document->profile, &n_contexts);

  for (CgId id = n_contexts - 1; id != CG_NONE; id = contexts[id].parent)
    {
      g_string_prepend (stack, contexts[id].kind == CG_CONTEXT_INLINED ? "*;" : ";");
      g_string_prepend (stack, cg_symbols_get_name (cg_profile_get_symbols (document->profile),
                                                    contexts[id].function));
    }
  g_assert_cmpstr (stack->str, ==, expected);
}

#define START "\t90 start (inlined)\n"

static void
test_perf_inlining (void)
{
  /* The outer symbol stands for inlined code without a name. */
  assert_stack (HEADER "\t10 add (/a)\n\t10 lock (inlined)\n\t10 add (/a)\n" START,
                "start;add;lock*;");
  assert_stack (HEADER "\t5 g (/a)\n\t10 f (/a)\n\t10 f (/a)\n" START, "start;f;g;");
  /* Recursion stays, with and without inlined frames. */
  assert_stack (HEADER "\t5 f (/a)\n\t10 f (/a)\n\t10 f (/a)\n" START, "start;f;f;f;");
  assert_stack (HEADER "\t5 g (/a)\n\t10 f (/a)\n\t10 f (/a)\n", "f;f;g;");
  assert_stack (HEADER "\t10 g (inlined)\n\t10 f (/a)\n\t10 g (inlined)\n\t10 f (/a)\n",
                "f;g*;f;g*;");
  assert_stack (HEADER "\t10 operator() (inlined)\n\t10 g (/a)\n\t20 operator() (inlined)\n"
                       "\t20 operator() (inlined)\n\t20 f (/a)\n",
                "f;operator() [from f]*;operator() #2 [from f]*;g;operator() [from g]*;");
}

static void
test_first_event (void)
{
  const char *path = cg_test_write ("x", "a 1 1.000000: 1 cpu_atom/cycles/u: 10 f (/a)\n"
                                         "b 2 2.000000: 20 cpu_core/cycles/u: 10 f (/a)\n"
                                         "b 2 2.000000: 300 cpu_core/branches/u: 10 f (/a)\n");
  g_autoptr (CgDocument) document = cg_test_load (path);

  assert_read (path, 1, "f 21/21");
  assert_read (cg_test_save ("saved.callgaze", document), 1, "f 21/21");
  g_assert_cmpuint (cg_profile_find_event (document->profile, "cycles:u"), !=, CG_NONE);
  assert_text ("events: A B\nfn=f\n1 0 7\n", "f 7/7");
}

static void
test_units (void)
{
  static const struct
  {
    const char *name;
    CgUnit unit;
    double scale;
  } units[] = {
    { "ns", CG_UNIT_SECONDS, 1e-9 },  { "Microsecond", CG_UNIT_SECONDS, 1e-6 },
    { "μs", CG_UNIT_SECONDS, 1e-6 },  { "MS", CG_UNIT_SECONDS, 1e-3 },
    { "s", CG_UNIT_SECONDS, 1 },      { "secs", CG_UNIT_SECONDS, 1 },
    { "hrs", CG_UNIT_SECONDS, 3600 }, { "B", CG_UNIT_BYTES, 1 },
    { "kB", CG_UNIT_BYTES, 1024 },    { "megabytes", CG_UNIT_BYTES, 1 << 20 },
    { "cycles", CG_UNIT_COUNT, 1 },   { "", CG_UNIT_COUNT, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    {
      double scale;

      g_assert_cmpint (cg_unit_from_name (cg_span_of (units[i].name), &scale), ==, units[i].unit);
      g_assert_cmpfloat (scale, ==, units[i].scale);
    }
}

static void
append_field (GByteArray *message, guint8 number, const void *bytes, gsize length)
{
  g_byte_array_append (message, (guint8[]){ (guint8) (number << 3 | 2), (guint8) length }, 2);
  g_byte_array_append (message, bytes, (guint) length);
}

/* One sample of 1, in which main calls @name, which calls leaf. */
static const char *
write_pprof (const char *name, const char *drop, const char *keep)
{
  const char *const strings[] = { "", "leaf", name, "main", drop, keep };
  GByteArray *profile = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;

  append_field (profile, 1, "\x08\x01", 2);
  append_field (profile, 2, "\x0a\x03\x01\x02\x03\x10\x01", 7);
  for (guint8 id = 1; id <= 3; id++)
    {
      append_field (profile, 4, (guint8[]){ 0x08, id, 0x22, 2, 0x08, id }, 6);
      append_field (profile, 5, (guint8[]){ 0x08, id, 0x10, id }, 4);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    append_field (profile, 6, strings[i], strlen (strings[i]));
  g_byte_array_append (profile, (const guint8 *) "\x38\x04\x40\x05", 4);
  bytes = g_byte_array_free_to_bytes (profile);
  return cg_test_write_bytes ("x", bytes);
}

static void
test_drop_frames (void)
{
  assert_read (write_pprof ("malloc(unsigned long)", "malloc", ""), 1, "main 1/1");
  assert_read (write_pprof (".malloc", "x|malloc", ""), 1, "main 1/1");
  assert_read (
      write_pprof ("(anonymous namespace)::A::operator()(int)", ".*::A::operator\\(\\)", ""), 1,
      "main 1/1");
  assert_read (write_pprof ("xmalloc", "malloc", ""), 1, "leaf 1/1, main 0/1, xmalloc 0/1");
  assert_read (write_pprof ("f(int)", "f|main", "f"), 1, "f(int) 0/1, leaf 1/1, main 0/1");
  assert_read (write_pprof ("f", "(", ""), 1, "f 0/1, leaf 1/1, main 0/1 !0");
}

static void
test_sample_types_of_one_name (void)
{
  static const char profile[] =
      "\x0a\x04\x08\x01\x10\x02\x0a\x04\x08\x01\x10\x03\x12\x04\x10\x02\x10\x40"
      "\x32\x00\x32\x04heap\x32\x05"
      "count\x32\x01"
      "B";
  g_autoptr (GBytes) bytes = g_bytes_new_static (profile, sizeof profile - 1);
  const char *path = cg_test_write_bytes ("x", bytes);
  g_autofree char *counts = run_cli (0, "report", "--csv", "--event=heap_count", path);

  assert_read (path, 1, "[unknown] 64/64");
  assert_contains (counts, ",2,2,");
}

typedef struct
{
  const char *separator;
  gboolean quotes_all;
  gboolean loses_titles;
  const char *added_cell; /* after each row; may be NULL */
} Spreadsheet;

static void
resave_line (GString *out, const char *line, const Spreadsheet *sheet)
{
  g_auto (GStrv) cells = g_strsplit (sheet->loses_titles && *line == '=' ? "#NAME?" : line, ",", 0);
  const guint n_cells = g_strv_length (cells);
  const char *quote = sheet->quotes_all ? "\"" : "";

  for (guint i = 0; i < 10; i++)
    {
      g_autofree char *cell =
          g_strdup (i < n_cells                                           ? cells[i]
                    : i == n_cells && i >= 7 && sheet->added_cell != NULL ? sheet->added_cell
                                                                          : "");

      if (*sheet->separator == ';' && i > 0 && i < 6)
        g_strdelimit (cell, ".", ',');
      g_string_append_printf (out, "%s%s%s%s", quote, cell, quote,
                              i < 9 ? sheet->separator : "\r\n");
    }
}

static void
test_resaved_csv (void)
{
  static const Spreadsheet sheets[] = {
    { ",", FALSE, FALSE, NULL }, { ",", TRUE, FALSE, "checked" }, { ";", FALSE, FALSE, "7" },
    { ";", TRUE, TRUE, NULL },   { "\t", FALSE, TRUE, "note" },
  };
  const char *path = cg_test_source ("tests/data/logs/while-subgraphs.csv");
  g_autofree char *text = cg_test_read (path);
  g_auto (GStrv) lines = g_strsplit (g_strdelimit (text, "\t", ' '), "\n", 0);
  g_autofree char *expected = describe (cg_test_write ("original", text), 1);

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autoptr (GString) resaved = g_string_new (NULL);

      for (char **line = lines; *line != NULL; line++)
        resave_line (resaved, *line, &sheets[i]);
      assert_text (resaved->str, expected);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/dialects/perf-fields", test_perf_fields);
  g_test_add_func ("/dialects/perf-inlining", test_perf_inlining);
  g_test_add_func ("/dialects/units", test_units);
  g_test_add_func ("/dialects/drop-frames", test_drop_frames);
  g_test_add_func ("/dialects/sample-types-of-one-name", test_sample_types_of_one_name);
  g_test_add_func ("/dialects/resaved-csv", test_resaved_csv);
  g_test_add_func ("/dialects/first-event", test_first_event);
  return g_test_run ();
}
