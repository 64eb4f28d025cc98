/* "callgaze-cli annotate": a function's source or machine code, with the costs in the margin. */
#include "base/cg-text.h"
#include "cli/cg-columns-text.h"
#include "cli/cg-command.h"
#include "model/cg-comparison.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-event-text.h"
#include "render/code/cg-compared-code.h"
#include "render/code/cg-source-listing.h"

#include <glib/gi18n.h>

#define DEFAULT_CONTEXT 3
#define NUMBER_WIDTH 6

static void
print_remark (const char *remark)
{
  g_autofree char *text = cg_text_for_bytes (remark != NULL ? remark : "");

  if (remark != NULL)
    g_printerr ("%s\n", text);
}

static void
append_pair (GString *text, const CgFigures *figures, CgPair pair)
{
  g_autofree char *before = cg_text_for_side (figures, pair.before);
  g_autofree char *after = cg_text_for_side (figures, pair.after);

  cg_append_right (text, before, CG_SHARE_WIDTH);
  cg_append_right (g_string_append (text, *before != '\0' && *after != '\0' ? "→" : " "), after,
                   CG_AMOUNT_WIDTH - 1);
}

static void
append_site (GString *text, const CgFigures *figures, const CgSiteCost *site)
{
  if (site != NULL && figures->comparison != NULL)
    append_pair (text, figures, cg_site_cost_get_pair (site, figures));
  else
    cg_append_cost (text, figures, site != NULL ? site->cost : CG_COST_UNKNOWN, FALSE);
}

static void
print_line (const CgSourceListing *listing, guint section, guint32 number)
{
  const CgLine *line = cg_source_listing_find (listing, section, number);
  const CgFigures *figures = listing->sites->figures;
  const char *mark = cg_source_listing_get_mark (listing, section, number);
  g_autofree char *source = cg_source_dup_line (listing->sections.items[section].source, number);
  g_autoptr (GString) text = g_string_new (NULL);

  append_site (text, figures,
               line != NULL && cg_site_cost_is_line (line->sites) ? line->sites : NULL);
  g_string_append_printf (text, "%*u%s %s\n", NUMBER_WIDTH, number, *mark != '\0' ? mark : " ",
                          number > 0 ? source : _ ("(unknown line)"));
  for (guint i = 0; line != NULL && i < line->n_sites; i++)
    if (!cg_site_cost_is_line (&line->sites[i]))
      {
        g_autofree char *description = cg_source_listing_describe (listing, &line->sites[i]);

        append_site (text, figures, &line->sites[i]);
        g_string_append_printf (text, "%*s    %s\n", NUMBER_WIDTH, "", description);
      }
  cg_command_flush (text);
}

static void
print_section (const CgSourceListing *listing, guint position, guint context)
{
  const CgSection *section = &listing->sections.items[position];
  const guint64 n_lines = cg_source_count_lines (section->source);
  g_autofree char *path = cg_text_for_name (
      cg_symbols_get_string (listing->sites->figures->graph->symbols, section->file));
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 next = 0;

  print_remark (section->remark);
  g_string_append_printf (text, position == 0 ? "\n%s\n" : _ ("\nInlined from %s\n"), path);
  for (gsize i = section->first_line; i < section->end_line; i++)
    {
      const guint64 number = listing->lines.items[i].number;
      const guint64 margin = number > 0 && number <= n_lines ? context : 0;
      const guint64 first = MAX (margin == 0       ? number
                                 : number > margin ? number - margin
                                                   : 1,
                                 next);

      cg_command_flush (
          g_string_append (text, next > 0 && first > next && n_lines > 0 ? "\n" : ""));
      for (next = first; next <= MAX (number, MIN (number + margin, n_lines)); next++)
        print_line (listing, position, (guint32) next);
    }
}

static void
print_source (const CgAnalysis *analysis, CgId function, const CgOrigin *origin, guint context)
{
  g_autoptr (CgSourceListing) listing = cg_source_listing_new (analysis, function, origin);

  print_remark (listing->sections.length == 0 ? _ ("The profile has no lines for this function.")
                : listing->sites->ignores_filters ? _ ("The filters do not apply to lines.")
                                                  : NULL);
  for (guint i = 0; i < listing->sections.length; i++)
    print_section (listing, i, context);
}

static void
print_code (const CgAnalysis *analysis, CgId function, const CgOrigin *origin,
            gboolean intel_syntax)
{
  g_autoptr (CgCodeListing) listing =
      cg_code_listing_new_compared (analysis, function, origin, intel_syntax);
  g_autoptr (GString) text = g_string_new ("\n");

  print_remark (listing->remark);
  for (gsize i = 0; i < listing->rows.length; i++)
    {
      const CgCodeRow *row = &listing->rows.items[i];
      const gboolean has_remark = row->remark != NULL && *row->remark != '\0';

      if (listing->figures->comparison != NULL)
        {
          append_pair (text, listing->figures, cg_code_listing_get_pair (listing, row));
          cg_append_right (text, cg_code_listing_get_mark (listing, row), 1);
        }
      else
        cg_append_cost (text, listing->figures, row->cost, FALSE);
      if (row->kind == CG_CODE_LINE)
        g_string_append_printf (text, " %s  %s\n", row->remark, row->text);
      else
        {
          if (row->kind == CG_CODE_CALL)
            g_string_append_printf (text, "%14s→ ", "");
          else
            g_string_append_printf (text, "%#10" G_GINT64_MODIFIER "x  ", row->position.address);
          g_string_append_printf (text, "%s%s%s\n", row->text, has_remark ? "  # " : "",
                                  has_remark ? row->remark : "");
        }
      cg_command_flush (text);
    }
}

gboolean
cg_annotate_main (int argc, char **argv, GError **error)
{
  g_auto (CgCommand) command = { 0 };
  gboolean code = FALSE, intel_syntax = FALSE;
  int context = DEFAULT_CONTEXT;
  const GOptionEntry entries[] = {
    { "code", 0, 0, G_OPTION_ARG_NONE, &code, N_ ("Print the machine code instead"), NULL },
    { "intel", 0, 0, G_OPTION_ARG_NONE, &intel_syntax, N_ ("Print it in Intel’s syntax"), NULL },
    { "context", 'C', 0, G_OPTION_ARG_INT, &context,
      N_ ("Print this many lines around those with costs instead of 3"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (CgViewState) state = NULL;
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (GString) heading = g_string_new (NULL);
  g_autofree char *name = NULL;
  g_autoptr (CgDocument) shown = NULL;
  g_autofree char *event = NULL;
  CgOrigin origin;
  CgId function;

  if (!cg_command_parse (&command, argc, argv,
                         _ ("Print a function’s source with the cost of each line."), entries,
                         error))
    return FALSE;
  if (command.function == NULL || context < 0)
    return cg_command_fail (error, context < 0 ? _ ("--context cannot be negative")
                                               : _ ("--function must name a function"));
  state = cg_command_load (&command, error) ? cg_command_dup_state (&command, error) : NULL;
  analysis = state != NULL ? cg_command_analyse (&command, state, error) : NULL;
  if (analysis == NULL)
    return FALSE;

  shown = cg_document_revise (command.document, command.document->annotations, state);
  origin = cg_command_get_origin (&command, shown);
  function = cg_analysis_resolve (analysis, state->centre);
  name = cg_call_graph_dup_name (analysis->graph, function);
  event = cg_text_for_event (cg_figures_get_event_type (analysis->figures));
  cg_append_cost (heading, analysis->figures, analysis->figures->self[function], FALSE);
  g_string_append_printf (heading, _ ("self cost of %s, in %s\n"), name, event);
  cg_command_flush (heading);
  if (code || intel_syntax)
    print_code (analysis, function, &origin, intel_syntax);
  else
    print_source (analysis, function, &origin, (guint) context);
  return TRUE;
}
