/* "callgaze-cli compare": how one profile differs from another. */
#include "cli/cg-gate.h"
#include "cli/cg-report.h"
#include "cli/cg-text-table.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_LIMIT 25

typedef struct
{
  gboolean json;
  gboolean csv;
  gboolean markdown;
  int limit;
  CgGateLimits limits;
} Options;

static char *
describe_drift (const CgFigures *figures)
{
  return cg_comparison_describe_drift (
      figures, _ ("With --shares, each function is judged against its own run’s total, which "
                  "cancels a machine’s changing speed."));
}

/* What the text says, for the forms that have no place for it. A gate tells of a lack itself. */
static void
warn_of_noise (const CgFigures *figures, CgGateLimits limits)
{
  g_autofree char *lack = cg_comparison_describe_lack (figures);
  g_autofree char *drift = describe_drift (figures);

  if (drift != NULL || (lack != NULL && MIN (limits.total, limits.function) == INFINITY))
    g_printerr (_ ("callgaze-cli: warning: %s\n"), drift != NULL ? drift : lack);
}

/* Takes ownership of @sentence, which may be NULL. */
static void
add_paragraph (GString *text, char *sentence, gboolean as_markdown)
{
  if (sentence != NULL)
    g_string_append_printf (text, as_markdown ? "\n%s\n" : "%s\n", sentence);
  g_free (sentence);
}

static void
print_text (const CgReport *report, gboolean as_markdown)
{
  const CgFigures *figures = report->analysis->figures;
  g_autofree char *event = cg_text_for_named_event (cg_figures_get_event_type (figures));
  g_autofree char *total = cg_comparison_describe_total (figures);
  g_autofree char *verdict =
      cg_comparison_sum_up (figures, report->analysis->ranking->compares_inclusive);
  g_autoptr (GString) text = g_string_new (NULL);

  if (verdict != NULL)
    g_string_append_printf (text, as_markdown ? "**%s**\n\n" : "%s\n\n", verdict);
  if (as_markdown)
    {
      cg_append_markdown_code (text, event);
      g_string_append_printf (text, ": %s\n", total);
    }
  else
    g_string_append_printf (text, "%s\n%s\n", event, total);
  add_paragraph (text, cg_comparison_describe_evidence (figures), as_markdown);
  add_paragraph (text, cg_comparison_describe_lack (figures), as_markdown);
  add_paragraph (text, describe_drift (figures), as_markdown);
  cg_command_flush (text);
  cg_report_print_findings (report, as_markdown);
  cg_report_print_functions (report, as_markdown);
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
    cg_view_state_compare_with (state, command->document->state->compare.base,
                                command->document->state->compare.base_parts);
  report.analysis = analysis = cg_command_analyse (command, state, error);
  if (analysis == NULL)
    return FALSE;
  if (analysis->figures->comparison == NULL)
    return cg_command_fail (
        error,
        _ ("It takes two files, one of the --base options, or a document that holds a comparison"));
  cg_report_choose_rows (&report, (gsize) options->limit);
  report.findings = options->csv ? NULL : cg_findings_new (analysis, NULL);
  if (options->json || options->csv)
    {
      (options->json ? cg_report_print_json : cg_report_print_csv) (&report);
      warn_of_noise (analysis->figures, options->limits);
    }
  else
    print_text (&report, options->markdown);
  cg_gate_warn_of_sides (command, analysis);
  return cg_gate_check (command, analysis, options->limits, error);
}

gboolean
cg_compare_main (int argc, char **argv, GError **error)
{
  Options options = { .limit = DEFAULT_LIMIT, .limits = { INFINITY, INFINITY } };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &options.csv, N_ ("Print the functions as CSV"), NULL },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &options.markdown, N_ ("Print a Markdown table"), NULL },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &options.limit,
      N_ ("Print this many functions instead of 25; 0 is all"), "N" },
    { "fail-above", 0, 0, G_OPTION_ARG_DOUBLE, &options.limits.total,
      N_ ("Exit with status 3 if the total grew by more than this"), N_ ("PERCENT") },
    { "fail-function-above", 0, 0, G_OPTION_ARG_DOUBLE, &options.limits.function,
      N_ ("The same if a function grew by more than this part of the total"), N_ ("PERCENT") },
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
  if (isnan (options.limits.function))
    return cg_command_fail (error, _ ("--fail-function-above takes a number"));
  if (isnan (options.limits.total))
    return cg_command_fail (error, _ ("--fail-above takes a number"));
  if (command.base == NULL && g_strv_length (command.files) > 2)
    return cg_command_fail (
        error, command.as_runs
                   ? _ ("With --runs it takes two folders, one for each side")
                   : _ ("It takes two files. For a profile in several, give their folder."));
  if (command.base == NULL && g_strv_length (command.files) == 2)
    {
      command.base = command.files[0];
      command.files[0] = g_steal_pointer (&command.files[1]);
    }
  return cg_command_load (&command, error) && compare (&command, &options, error);
}
