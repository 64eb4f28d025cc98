#include "formats/logs/cg-tflite-text.h"

#include "base/cg-error.h"
#include "formats/io/cg-scan.h"
#include "formats/logs/cg-resaved-csv.h"
#include "formats/logs/cg-tflite-blocks.h"
#include "formats/logs/cg-tflite-proto.h"

#include <glib/gi18n.h>
#include <math.h>

#define NUMBER "(-?(?:[0-9.]++(?:e[-+]?[0-9]++)?|nan|inf))"
#define GAP "[\\s,]++"
/* Types may hold blanks and commas, and CSV quotes nothing, so the numbers are what is looked for.
 */
#define ROW_END                                                                                    \
  NUMBER GAP NUMBER GAP NUMBER "%" GAP NUMBER "%" GAP NUMBER GAP "([0-9]++)(?:" GAP "(.*))?$"

enum
{
  TYPE = 1,
  FIRST_MS,
  AVERAGE_MS,
  PERCENT,
  RUNNING_PERCENT,
  MEMORY,
  CALLS,
  NAME
};

struct _CgTfliteText
{
  CgBuilder *builder;
  GArray *blocks;
  GRegex *rows[2]; /* without and with the column "start"; NULL until there is a table */
  gboolean is_benchmark_log;
  CgTfliteProtoText proto;
  CgResavedCsv csv;

  /* Of the next or the present table */
  CgOperatorBlock heading;
  CgOperatorBlock *block; /* NULL once its timings have come */
  gboolean is_in_table;
  gboolean follows_top_title; /* of a table that repeats some rows of the whole one */
  gboolean has_start;
  guint n_rows; /* of the last one */
};

CgTfliteText *
cg_tflite_text_new (CgBuilder *builder)
{
  return g_memdup2 (&(CgTfliteText){ .builder = builder, .blocks = cg_operator_blocks_new () },
                    sizeof (CgTfliteText));
}

void
cg_tflite_text_free (CgTfliteText *self)
{
  g_array_unref (self->blocks);
  g_clear_pointer (&self->rows[FALSE], g_regex_unref);
  g_clear_pointer (&self->rows[TRUE], g_regex_unref);
  g_free (self->heading.name);
  g_free (self);
}

/* Skips Android's "… I tflite  : ", and the tool's own "INFO: ". */
static const char *
skip_prefix (const char *line)
{
  const char *tag = strstr (line, "tflite");
  const char *colon =
      tag != NULL && tag - line >= 2 && strchr ("VDIWE", tag[-2]) != NULL
              && strchr (" /", tag[-1]) != NULL
          ? tag + strlen ("tflite") + strspn (tag + strlen ("tflite"), " ()" G_CSET_DIGITS)
          : "";

  line = cg_skip_blanks (*colon == ':' ? colon + 1 : line);
  return g_str_has_prefix (line, "INFO:") ? cg_skip_blanks (line + strlen ("INFO:")) : line;
}

static double
get_number (const GMatchInfo *match, int group)
{
  g_autofree char *text = g_match_info_fetch (match, group);
  const double number = g_ascii_strtod (text, NULL);

  return isfinite (number) ? number : 0;
}

static char *
dup_field (const GMatchInfo *match, int group)
{
  g_autofree char *text = g_match_info_fetch (match, group);

  /* In CSV, the commas of a name were turned into tabs. */
  return g_strdelimit (g_strdup (text != NULL ? text : ""), "\t", ',');
}

static void
read_row (CgTfliteText *self, const char *line, guint64 number)
{
  g_autoptr (GMatchInfo) match = NULL;
  CgOperator *node;

  if (strstr (line, "node type") != NULL && self->block->operators->len == 0)
    self->has_start = strstr (line, "start") != NULL;
  else if (!g_regex_match (self->rows[self->has_start], line, 0, &match))
    cg_builder_warn_of_damage (self->builder, number,
                               _ ("This is no row of the table, and is left out"));
  else
    {
      node = cg_operator_block_extend (self->block);
      *node = (CgOperator){ dup_field (match, TYPE), dup_field (match, NAME),
                            .calls = cg_cost_scale (1, get_number (match, CALLS)),
                            .percent = get_number (match, PERCENT) };
      node->microseconds = get_number (match, AVERAGE_MS) * 1e3 * (double) MAX (node->calls, 1);
      self->n_rows++;
    }
}

/* @line is its title, or else its heading. */
static void
begin_table (CgTfliteText *self, const char *line)
{
  if (self->rows[FALSE] == NULL)
    {
      self->rows[FALSE] = g_regex_new ("^(.*?)" GAP ROW_END, G_REGEX_RAW, 0, NULL);
      self->rows[TRUE] = g_regex_new ("^(.*?)" GAP "[-+0-9.e]++" GAP ROW_END, G_REGEX_RAW, 0, NULL);
    }
  self->block = cg_operator_blocks_extend (self->blocks);
  self->heading.operators = self->block->operators;
  *self->block = self->heading;
  self->heading = (CgOperatorBlock){ .is_initialisation = self->heading.is_initialisation };
  self->is_in_table = self->is_benchmark_log = TRUE;
  self->has_start = strstr (line, "start") != NULL;
  self->n_rows = 0;
}

/* A share of the mean run has more digits than a row's own mean, and no rounded number of calls. */
static void
apply_timings (CgTfliteText *self, const char *line)
{
  const char *mean =
      strstr (line, " avg=") != NULL ? strstr (line, " avg=") : strstr (line, " curr=");
  const double total = mean != NULL ? g_ascii_strtod (strchr (mean, '=') + 1, NULL) : 0;
  GArray *operators = self->block->operators;
  double percent = 0;

  for (guint i = 0; i < operators->len; i++)
    percent += g_array_index (operators, CgOperator, i).percent;
  for (guint i = 0; total > 0 && isfinite (total) && fabs (percent - 100) < 2 && i < operators->len;
       i++)
    g_array_index (operators, CgOperator, i).microseconds =
        total * g_array_index (operators, CgOperator, i).percent / 100;
  self->block = NULL;
}

static void
read_graph_heading (CgTfliteText *self, const char *line)
{
  const char *index = strstr (line, "(index: ");
  const char *name = strstr (line, "name: ");

  self->heading.subgraph =
      index != NULL ? (guint) g_ascii_strtoull (index + strlen ("(index: "), NULL, 10) : 0;
  g_free (self->heading.name);
  self->heading.name = name != NULL ? g_strndup (name + strlen ("name: "),
                                                 strlen (name) - strlen ("name: ) profile:"))
                                    : NULL;
}

void
cg_tflite_text_read_line (CgTfliteText *self, const char *whole_line, guint64 number)
{
  g_autofree char *restored = cg_resaved_csv_restore (&self->csv, skip_prefix (whole_line));
  const char *line = restored != NULL ? cg_skip_blanks (restored) : skip_prefix (whole_line);
  /* A spreadsheet takes a title for a formula, and saves its error. */
  const gboolean is_lost_title = g_str_has_prefix (line, "#NAME?")
                                 || g_str_has_prefix (line, "#ERROR!")
                                 || g_str_has_prefix (line, "Err:5");
  const gboolean is_title = is_lost_title || strstr (line, "=====") != NULL;
  const gboolean is_heading = strstr (line, "node type") != NULL && strstr (line, "cdf%") != NULL;

  /* Pasted text may have an empty line after each, so only a title or a heading ends a table. */
  self->is_in_table &= !is_title && !(is_heading && self->n_rows > 0)
                       && strstr (line, "Timings (microseconds)") == NULL
                       && !g_str_has_prefix (line, "Number of nodes");
  if (*line == '\0')
    return;
  if (self->is_in_table)
    read_row (self, line, number);
  else if ((is_title && strstr (line, " Run Order ") != NULL)
           || (is_heading && self->block == NULL && !self->follows_top_title))
    begin_table (self, line);
  else if (strstr (line, "Profiling Info for ") != NULL)
    self->heading.is_initialisation = strstr (line, "Initialization") != NULL;
  else if (g_str_has_suffix (line, ") profile:"))
    read_graph_heading (self, line);
  else if (g_str_has_prefix (line, "Delegate internal"))
    self->heading.is_in_delegate = TRUE;
  else if (self->block != NULL && strstr (line, "Timings (microseconds)") != NULL)
    apply_timings (self, line);
  else if (self->is_benchmark_log && g_str_has_suffix (line, " nodes observed")
           && g_ascii_strtoull (line, NULL, 10) != self->n_rows)
    cg_builder_warn_of_damage (self->builder, number,
                               _ ("The table above has %u rows, so operators are missing"),
                               self->n_rows);
  else if (strstr (line, "Dropping ProfileBuffer event") != NULL)
    cg_builder_warn_of_damage (self->builder, number,
                               _ ("The tool dropped events, so the times are too low. Raise "
                                  "--max_profiling_buffer_entries."));
  else if (cg_tflite_proto_text_read_line (&self->proto, line, self->blocks))
    self->block = NULL;
  else
    self->is_benchmark_log |= g_str_has_prefix (line, "Inference timings in us")
                              || g_str_has_prefix (line, "Running benchmark for at least")
                              || g_str_has_prefix (line, "Graph: [");
  self->follows_top_title = is_title && strstr (line, " Top by ") != NULL;
}

void
cg_tflite_text_finish (CgTfliteText *self, GError **error)
{
  if (self->is_in_table)
    cg_builder_warn_of_damage (self->builder, 0,
                               _ ("The file ends inside a table, so operators may be missing"));
  cg_tflite_proto_text_finish (&self->proto, self->blocks);
  if (!cg_operator_blocks_build (self->blocks, self->builder) && self->is_benchmark_log)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA,
                         _ ("This log of benchmark_model has no operator tables. Run it with "
                            "--enable_op_profiling=true, and if --op_profiling_output_file names a "
                            "file, open that."));
}
