#include "render/report/cg-html-report.h"

#include "analysis/cg-view-analysis.h"
#include "present/cg-column-text.h"
#include "present/cg-comparison-text.h"
#include "present/cg-finding-text.h"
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
    "h1, h2, p, li, dt, dd, td { overflow-wrap: anywhere }\n"
    "dt { font-weight: bold; margin-top: 0.7em }\n"
    "dd { margin: 0; padding-left: 0.8em; border-left: 3px solid #3584e4 }\n"
    "img { display: block; max-width: 100%; margin: 1em auto }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: 2px 10px; text-align: right; white-space: nowrap }\n"
    ".text, caption { text-align: left; white-space: normal }\n"
    "tr:nth-child(even) { background: #f5f5f5 }\n"
    "caption, .aside { color: #666 }\n"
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

static void
append_functions (GString *page, const CgAnalysis *analysis)
{
  const CgRanking *ranking = analysis->ranking;
  g_autoptr (GPtrArray) columns = cg_columns_list (CG_TABLE_FUNCTIONS, analysis->figures);

  g_string_append (page, "<table>");
  if (analysis->figures->comparison != NULL)
    append_element (page, "caption", cg_comparison_get_subject (ranking->compares_inclusive));
  g_string_append (page, "<tr>");
  for (guint i = 0; i < columns->len; i++)
    {
      const CgColumn *column = columns->pdata[i];

      append_element (page, cg_column_is_prose (column) ? "th class=\"text\"" : "th",
                      _ (column->title));
    }
  for (gsize row = 0; row < MIN (ranking->rows.length, N_FUNCTIONS); row++)
    {
      const CgEntry entry = cg_entry_for_ranked (ranking, ranking->rows.items[row]);

      g_string_append (page, "<tr>");
      for (guint i = 0; i < columns->len; i++)
        {
          const CgColumn *column = columns->pdata[i];
          g_auto (CgColumnText) cell = cg_column_format (column, &entry);

          take_element (
              page,
              !cg_column_is_prose (column) ? "td"
              : cell.is_faint              ? "td class=\"text aside\""
                                           : "td class=\"text\"",
              g_strconcat (cell.share, *cell.share != '\0' ? " · " : "", cell.text, NULL));
        }
    }
  g_string_append (page, "</table>\n");
}

static void
append_findings (GString *page, CgAnalysis *analysis, GCancellable *cancellable)
{
  g_autoptr (CgFindings) findings = cg_findings_new (analysis, cancellable);

  g_string_append (page, "<ol>");
  for (gsize i = 0; i < findings->list.length; i++)
    take_element (page, "li", cg_finding_dup_text (findings, &findings->list.items[i]));
  g_string_append (page, "</ol>\n");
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
      g_markup_escape_text (analysis->state->page == CG_PAGE_GRAPH      ? _ ("Call graph")
                            : analysis->state->page == CG_PAGE_TIMELINE ? _ ("Timeline")
                            : analysis->state->page == CG_PAGE_MAP      ? _ ("Tree map")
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
  if (state->page == CG_PAGE_SOURCE || state->page == CG_PAGE_CODE
      || state->page == CG_PAGE_OVERVIEW)
    state->page = CG_PAGE_GRAPH;
  analysis =
      cg_analysis_new_for_view (shown->profile, annotations, state, shown, cancellable, error);
  if (analysis == NULL)
    return FALSE;
  if (analysis->figures->comparison != NULL)
    take_element (page, "p", cg_comparison_describe_total (analysis->figures));
  append_findings (page, analysis, cancellable);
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
