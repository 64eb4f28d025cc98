#include "api/cg-function.h"
#include "base/cg-error.h"
#include "cli/cg-columns-text.h"
#include "cli/cg-report.h"
#include "model/cg-comparison.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_LIMIT 25
#define N_FIGURES 4

typedef struct
{
  gboolean json;
  gboolean csv;
  gboolean markdown;
  int limit;
  double fail_above; /* NAN: never */
} Options;

/* Before, after, change and ratio. Free them with g_strfreev(). */
static GStrv
describe_figures (const CgAnalysis *analysis, CgId function)
{
  const CgFigures *figures = analysis->figures;
  const CgPair pair =
      cg_figures_get_pair (figures, function, analysis->ranking->compares_inclusive);
  const char *status = cg_figures_get_status (figures, function);
  char *const texts[N_FIGURES + 1] = { cg_text_for_side (figures, pair.before),
                                       cg_text_for_side (figures, pair.after),
                                       cg_text_for_change (figures, pair),
                                       status != NULL ? g_strdup (_ (status))
                                                      : cg_text_for_ratio (pair) };

  return g_memdup2 (texts, sizeof texts);
}

/* In a code span nothing is markup, a link or a mention. Only a table's bar still needs escaping.
 */
static void
append_code (GString *line, const char *text)
{
  g_autoptr (GString) escaped = g_string_new (text);
  g_autoptr (GString) fence = g_string_new ("`");

  while (strstr (text, fence->str) != NULL)
    g_string_append_c (fence, '`');
  g_string_replace (escaped, "|", "\\|", 0);
  if (*text != '\0')
    g_string_append_printf (line, fence->len > 1 ? "%s %s %s" : "%s%s%s", fence->str, escaped->str,
                            fence->str);
}

static void
print_table (const CgReport *report, gboolean as_markdown)
{
  const CgAnalysis *analysis = report->analysis;
  const char *const titles[N_FIGURES] = { _ ("Before"), _ ("After"), _ ("Change"), _ ("Ratio") };
  const char *subject = analysis->ranking->compares_inclusive ? _ ("Function, by inclusive cost")
                                                              : _ ("Function, by self cost");
  g_autofree char *event = cg_text_for_event (cg_figures_get_event_type (analysis->figures));
  g_autofree char *total = cg_comparison_describe_total (analysis->figures);
  g_autofree char *causes = cg_comparison_describe_causes (analysis->figures);
  g_autoptr (GString) text = g_string_new (NULL);

  if (as_markdown)
    {
      append_code (text, event);
      g_string_append_printf (
          text, ": %s\n\n| %s | %s | %s | %s | %s | %s |\n|--:|--:|--:|--:|---|---|\n", total,
          titles[0], titles[1], titles[2], titles[3], subject, _ ("Location"));
    }
  else
    {
      g_string_append_printf (text, "%s\n%s\n%s%s\n", event, total, causes,
                              *causes != '\0' ? "\n" : "");
      for (int i = 0; i < N_FIGURES; i++)
        cg_append_right (text, titles[i], CG_AMOUNT_WIDTH + 1);
      g_string_append_printf (text, " %s\n", subject);
    }
  for (gsize row = 0; row < report->functions.length; row++)
    {
      g_autoptr (CgFunction) function =
          cg_function_new (analysis->figures, report->functions.items[row]);
      g_auto (GStrv) figures = describe_figures (analysis, report->functions.items[row]);
      g_autofree char *name = cg_function_dup_name (function);
      g_autofree char *location = cg_function_dup_location (function);

      for (int i = 0; i < N_FIGURES; i++)
        if (as_markdown)
          g_string_append_printf (text, "| %s ", figures[i]);
        else
          cg_append_right (text, figures[i], CG_AMOUNT_WIDTH + 1);
      if (as_markdown)
        {
          append_code (g_string_append (text, "| "), name);
          append_code (g_string_append (text, " | "), location);
          g_string_append (text, " |\n");
        }
      else
        g_string_append_printf (text, *location != '\0' ? " %s [%s]\n" : " %s%s\n", name, location);
      cg_command_flush (text);
    }
  cg_command_flush (text);
}

static gboolean
check_growth (const CgFigures *figures, double percent, GError **error)
{
  const CgPair totals = { figures->comparison->sides[CG_BEFORE].total,
                          figures->comparison->sides[CG_AFTER].total };

  if (isnan (percent))
    return TRUE;
  if (cg_pair_get_change (totals) == CG_COST_UNKNOWN)
    return cg_command_fail (error, _ ("--fail-above needs an event that has a total"));
  if ((long double) cg_pair_get_change (totals) * 100
      <= (long double) ABS (totals.before) * percent)
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_THRESHOLD, _ ("The total grew by more than %g%%"),
               percent);
  return FALSE;
}

static gboolean
compare (const CgCommand *command, const Options *options, GError **error)
{
  g_autoptr (CgViewState) state = cg_command_dup_state (command, error);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_auto (CgReport) report = { .annotations = command->document->annotations };

  if (state == NULL)
    return FALSE;
  state->grouping = CG_GROUP_NONE;
  if (state->compare.mode == CG_COMPARE_NOTHING)
    {
      state->compare.mode = CG_COMPARE_FILE;
      cg_set_bytes (&state->compare.base_parts, command->document->state->compare.base_parts);
    }
  report.analysis = analysis = cg_command_analyse (command, state, error);
  if (analysis == NULL)
    return FALSE;
  if (analysis->figures->comparison == NULL)
    return cg_command_fail (
        error, _ ("It takes two files, --base-part, or a document that holds a comparison"));
  cg_report_choose_rows (&report, (gsize) options->limit);
  if (options->json || options->csv)
    (options->json ? cg_report_print_json : cg_report_print_csv) (&report);
  else
    print_table (&report, options->markdown);
  return check_growth (analysis->figures, options->fail_above, error);
}

gboolean
cg_compare_main (int argc, char **argv, GError **error)
{
  Options options = { .limit = DEFAULT_LIMIT, .fail_above = NAN };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &options.csv, N_ ("Print the functions as CSV"), NULL },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &options.markdown, N_ ("Print a Markdown table"), NULL },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &options.limit,
      N_ ("Print this many functions instead of 25; 0 is all"), "N" },
    { "fail-above", 0, 0, G_OPTION_ARG_DOUBLE, &options.fail_above,
      N_ ("Exit with status 3 if the total grew by more than this"), N_ ("PERCENT") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (CgCommand) command = { 0 };

  if (!cg_command_parse (&command, argc, argv,
                         _ ("Print how the second of two profiles differs from the first."),
                         entries, error))
    return FALSE;
  if (options.json + options.csv + options.markdown > 1)
    return cg_command_fail (error, _ ("--json, --csv and --markdown exclude each other"));
  if (options.limit < 0)
    return cg_command_fail (error, _ ("--limit cannot be negative"));
  if (command.base == NULL && g_strv_length (command.files) > 2)
    return cg_command_fail (error,
                            _ ("It takes two files. For a profile in several, give their folder."));
  if (command.base == NULL && g_strv_length (command.files) == 2)
    {
      command.base = command.files[0];
      command.files[0] = g_steal_pointer (&command.files[1]);
    }
  return cg_command_load (&command, error) && compare (&command, &options, error);
}
