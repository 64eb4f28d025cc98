#include "render/report/cg-html-report.h"

#include "api/cg-function.h"
#include "model/cg-comparison.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "render/report/cg-export.h"

#include <glib/gi18n.h>

#define N_FUNCTIONS 15
#define PICTURE_WIDTH 1000

static const char head[] =
    "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2em auto; padding: 0 "
    "1em; color: #222; background: #fff }\n"
    "h2 { margin-top: 2em; border-bottom: 1px solid #ddd }\n"
    "p, dd { white-space: pre-wrap }\n"
    "h1, h2, p, dt, dd, td { overflow-wrap: anywhere }\n"
    "dt { font-weight: bold; margin-top: 0.7em }\n"
    "dd { margin: 0; padding-left: 0.8em; border-left: 3px solid #3584e4 }\n"
    "img { display: block; max-width: 100%; margin: 1em auto }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: 2px 10px; text-align: right; white-space: nowrap }\n"
    "tr > :nth-last-child(-n+2) { text-align: left; white-space: normal }\n"
    "tr:nth-child(even) { background: #f5f5f5 }\n"
    "td:last-child, .aside { color: #666 }\n"
    "</style>\n";

/* @tag may have attributes. */
static void
append_element (GString *page, const char *tag, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (page, "<%s>%s</%.*s>\n", tag, escaped, (int) strcspn (tag, " "), tag);
}

static void
take_element (GString *page, const char *tag, char *text)
{
  append_element (page, tag, text);
  g_free (text);
}

static char *
dup_cost (const CgFigures *figures, CgCost cost, gboolean lower_bound)
{
  g_autofree char *share = cg_text_for_share (cg_figures_get_share (figures, cost), lower_bound);
  g_autofree char *value = cg_text_for_cost (cg_figures_get_event_type (figures), cost);

  return g_strconcat (share, *share != '\0' ? " · " : "", value, NULL);
}

static void
append_function (GString *page, const CgAnalysis *analysis, CgId node)
{
  CgFigures *figures = analysis->figures;
  g_autoptr (CgFunction) function = cg_function_new (figures, node);

  g_string_append (page, "<tr>");
  if (figures->comparison != NULL)
    {
      const CgPair pair =
          cg_figures_get_pair (figures, node, analysis->ranking->compares_inclusive);
      const char *status = cg_figures_get_status (figures, node);

      take_element (page, "td", cg_text_for_side (figures, pair.before));
      take_element (page, "td", cg_text_for_side (figures, pair.after));
      take_element (page, "td", cg_text_for_change (figures, pair));
      take_element (page, "td", status != NULL ? g_strdup (_ (status)) : cg_text_for_ratio (pair));
    }
  else
    {
      take_element (page, "td",
                    dup_cost (figures, figures->inclusive[node], !cg_function_is_exact (function)));
      take_element (page, "td", dup_cost (figures, figures->self[node], FALSE));
      take_element (page, "td", cg_text_for_count (figures->called[node]));
    }
  take_element (page, "td", cg_function_dup_name (function));
  take_element (page, "td", cg_function_dup_location (function));
}

static void
append_functions (GString *page, const CgAnalysis *analysis)
{
  const char *const plain[] = { _ ("Inclusive"), _ ("Self"),     _ ("Calls"),
                                _ ("Function"),  _ ("Location"), NULL };
  const char *const compared[] = { analysis->ranking->compares_inclusive ? _ ("Inclusive, Before")
                                                                         : _ ("Self, Before"),
                                   _ ("After"),
                                   _ ("Change"),
                                   _ ("Ratio"),
                                   _ ("Function"),
                                   _ ("Location"),
                                   NULL };

  g_string_append (page, "<table><tr>");
  for (const char *const *title = analysis->figures->comparison != NULL ? compared : plain;
       *title != NULL; title++)
    append_element (page, "th", *title);
  for (gsize i = 0; i < MIN (analysis->ranking->rows.length, N_FUNCTIONS); i++)
    append_function (page, analysis, analysis->ranking->rows.items[i]);
  g_string_append (page, "</table>\n");
}

/* As an image, a picture cannot run anything, and its ids cannot clash with another's. */
static void
append_picture (GString *page, const CgAnalysis *analysis, CgAnnotations *annotations,
                GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) svg = cg_export (
      &(CgPicture){ analysis, analysis->state, annotations, CG_PICTURE_SVG, PICTURE_WIDTH, FALSE },
      cancellable, &error);
  g_autofree char *data =
      svg != NULL ? g_base64_encode (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg)) : NULL;
  g_autofree char *label =
      g_markup_escape_text (analysis->state->page == CG_PAGE_GRAPH ? _ ("Call graph")
                            : analysis->state->page == CG_PAGE_MAP ? _ ("Tree map")
                                                                   : _ ("Flame graph"),
                            -1);

  if (svg != NULL)
    g_string_append_printf (page, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n", label,
                            data);
  else
    take_element (page, "p class=\"aside\"", g_utf8_make_valid (error->message, -1));
}

static gboolean
append_view (GString *page, const CgAnalysis *shown, const CgViewState *view,
             CgAnnotations *annotations, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgViewState) state = cg_view_state_copy (view);
  g_autoptr (CgAnalysis) analysis = NULL;

  state->grouping = CG_GROUP_NONE;
  /* The source itself is not handed on unasked. */
  if (state->page == CG_PAGE_SOURCE || state->page == CG_PAGE_CODE)
    state->page = CG_PAGE_GRAPH;
  analysis =
      cg_analysis_new_with_base (shown->profile, shown->base, state, shown, cancellable, error);
  if (analysis == NULL)
    return FALSE;
  if (analysis->figures->comparison != NULL)
    {
      take_element (page, "p", cg_comparison_describe_total (analysis->figures));
      take_element (page, "p", cg_comparison_describe_causes (analysis->figures));
    }
  append_picture (page, analysis, annotations, cancellable);
  append_functions (page, analysis);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
append_notes (GString *page, const GPtrArray *notes)
{
  append_element (page, "h2", _ ("Notes"));
  g_string_append (page, "<dl>");
  for (guint i = 0; i < notes->len; i++)
    {
      take_element (page, "dt", cg_target_to_string (((const CgNote *) notes->pdata[i])->target));
      append_element (page, "dd", ((const CgNote *) notes->pdata[i])->text);
    }
  g_string_append (page, "</dl>\n");
}

GBytes *
cg_html_report_write (const CgAnalysis *analysis, CgAnnotations *annotations, const char *title,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) page = g_string_new (head);
  char *command = cg_execution_info_dup_text (
      cg_part_get_info (cg_profile_get_part (analysis->profile, 0)), CG_INFO_COMMAND);

  append_element (page, "title", title);
  append_element (page, "h1", title);
  if (command != NULL)
    take_element (page, "p class=\"aside\"", command);
  if (annotations->notes->len > 0)
    append_notes (page, annotations->notes);
  for (guint i = 0; i < MAX (annotations->views->len, 1); i++)
    {
      const CgSavedView *view = i < annotations->views->len ? annotations->views->pdata[i] : NULL;

      append_element (page, "h2", view != NULL ? view->name : _ ("Overview"));
      append_element (page, "p", view != NULL ? view->description : "");
      if (!append_view (page, analysis, view != NULL ? view->state : analysis->state, annotations,
                        cancellable, error))
        return NULL;
    }
  return g_string_free_to_bytes (g_steal_pointer (&page));
}
