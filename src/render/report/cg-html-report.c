#include "render/report/cg-html-report.h"

#include "analysis/cg-view-analysis.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-finding-text.h"
#include "present/cg-run-text.h"
#include "render/report/cg-export.h"
#include "render/report/cg-html-listings.h"
#include "render/report/cg-html-tables.h"
#include "render/report/cg-html.h"

#include <glib/gi18n.h>

#define PICTURE_WIDTH 1000
#define MAX_FILES 8
#define MAX_WARNINGS 5

static const char head[] =
    "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; --text: #222; --paper: #fff; --dim: #666; --shade: #8881 }\n"
    ".dark { display: none }\n"
    "@media screen and (prefers-color-scheme: dark) {\n"
    "  :root { --text: #eee; --paper: #1e1e1e; --dim: #aaa; --shade: #8882 }\n"
    "  .light { display: none } .dark { display: inline }\n"
    "}\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2em auto;\n"
    "  padding: 0 1em; color: var(--text); background: var(--paper) }\n"
    "h2 { margin-top: 1.8em; border-bottom: 1px solid #8885; break-after: avoid }\n"
    "p, dd { white-space: pre-wrap }\n"
    "h1, h2, h3, p, li, dt, dd, .text { overflow-wrap: anywhere }\n"
    "li { margin: 0.5em 0 }\n"
    "dd { margin: 0 }\n"
    ".facts { display: grid; grid-template-columns: max-content 1fr; gap: 0.1em 1em }\n"
    ".facts dt, caption, .aside { color: var(--dim) }\n"
    ".notes dt { font-weight: bold; margin-top: 0.7em }\n"
    ".notes dd { padding-left: 0.8em; border-left: 3px solid #3584e4 }\n"
    ".wide { overflow-x: auto; margin: 1em 0 }\n"
    ".wide > svg { display: block; margin: auto; max-width: max(100%, 700px); height: auto;\n"
    "  break-inside: avoid }\n"
    ".marks { font: 11px sans-serif; fill: transparent }\n"
    ".marks g:hover rect { stroke: var(--text) }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "tr { break-inside: avoid } h3, caption, thead { break-after: avoid }\n"
    "th, td { padding: 2px 10px; text-align: right; white-space: nowrap; vertical-align: top }\n"
    ".text, caption { text-align: left; white-space: normal; min-width: 7em }\n"
    ".name { min-width: 11em }\n"
    ".entries tbody tr:nth-child(odd) { background: var(--shade) }\n"
    ".listing td { padding: 0 10px; font-size: 13px }\n"
    ".listing td:first-child {\n"
    "  background: linear-gradient(to right, #ff780066 var(--heat, 0%), transparent 0) }\n"
    ".code { text-align: left; white-space: pre; width: 100%; font-family: monospace }\n"
    "@media print {\n"
    "  body { margin: 0; font-size: 11px } .wide { overflow: visible }\n"
    "  .wide > svg { max-width: 100%; max-height: 90vh }\n"
    "  .code { white-space: pre-wrap; overflow-wrap: anywhere }\n"
    "}\n"
    "</style>\n";

typedef struct
{
  GString *page;
  const CgAnalysis *shown;
  CgAnnotations *annotations;
  const CgOrigin *origin;
  GCancellable *cancellable;
  guint n_pictures;
} Report;

/* Takes ownership of @text, which may be NULL or empty. */
static void
take_fact (GString *page, const char *label, char *text)
{
  if (text != NULL && *text != '\0')
    {
      cg_html_add (page, "dt", label);
      cg_html_add (page, "dd", text);
    }
  g_free (text);
}

/* The profiler's own files, which each part remembers where several were opened together. Otherwise
 * @name. */
static char *
dup_file_names (CgProfile *profile, const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (CgId part = 0; part < cg_profile_count_parts (profile) && names->len <= MAX_FILES; part++)
    {
      const GPtrArray *details = cg_part_get_info (cg_profile_get_part (profile, part))->details;

      for (guint i = 0; details != NULL && i + 1 < details->len; i += 2)
        if (g_str_equal (details->pdata[i], "file")
            && !g_ptr_array_find_with_equal_func (names, details->pdata[i + 1], g_str_equal, NULL))
          g_ptr_array_add (names, details->pdata[i + 1]);
    }
  if (names->len == 0)
    return g_strdup (name);
  if (names->len > MAX_FILES)
    names->pdata[MAX_FILES] = (gpointer) "…";
  g_ptr_array_add (names, NULL);
  return g_strjoinv (", ", (char **) names->pdata);
}

static char *
dup_date (const Report *self)
{
  const CgExecutionInfo *info = cg_part_get_info (cg_profile_get_part (self->shown->profile, 0));
  g_autoptr (GDateTime) written =
      self->origin->time > 0 ? g_date_time_new_from_unix_local (self->origin->time) : NULL;

  return info->fields[CG_INFO_DATE] != NULL || written == NULL
             ? cg_execution_info_dup_text (info, CG_INFO_DATE)
             : g_date_time_format (written, "%F %R %Z");
}

static void
add_facts (const Report *self, const CgFindings *findings, const char *title)
{
  const CgBase *base = self->shown->state->compare.base;
  CgProfile *profile = self->shown->profile;
  guint n_warnings;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_warnings);

  g_string_append (self->page, "\n<dl class=\"facts\">");
  take_fact (self->page, _ ("Command"), cg_run_dup_command (self->shown));
  take_fact (self->page, _ ("Files"), dup_file_names (profile, title));
  if (self->shown->other != NULL && self->shown->other->profile != profile)
    take_fact (self->page, _ ("Compared with"),
               dup_file_names (self->shown->other->profile, base != NULL ? base->name : NULL));
  take_fact (self->page, _ ("Date"), dup_date (self));
  take_fact (self->page, _ ("Run"), cg_run_describe (self->shown, findings->n_samples));
  for (guint i = 0; i < MIN (n_warnings, MAX_WARNINGS); i++)
    take_fact (self->page, i == 0 ? _ ("Warnings") : "", cg_warning_to_string (&warnings[i]));
  if (n_warnings > MAX_WARNINGS)
    take_fact (self->page, "", g_strdup ("…"));
  g_string_append (self->page, "</dl>\n");
}

static void
add_findings (GString *page, const CgFindings *findings)
{
  g_string_append (page, "<ol>");
  for (gsize i = 0; i < findings->list.length; i++)
    {
      g_auto (CgFindingText) text = cg_finding_describe (findings, &findings->list.items[i]);

      g_string_append (page, "\n<li>");
      cg_html_add (page, "strong", text.headline);
      cg_html_add (g_string_append_c (page, ' '), "span class=\"aside\"", text.detail);
      if (text.command != NULL)
        cg_html_add (g_string_append_c (page, ' '), "code", text.command);
    }
  g_string_append (page, "</ol>\n");
}

static void
add_notes (GString *page, const GPtrArray *notes)
{
  cg_html_add (page, "h2", _ ("Notes"));
  g_string_append (page, "<dl class=\"notes\">");
  for (guint i = 0; i < notes->len; i++)
    {
      cg_html_take (page, "dt", cg_target_to_string (((const CgNote *) notes->pdata[i])->target));
      cg_html_add (page, "dd", ((const CgNote *) notes->pdata[i])->text);
    }
  g_string_append (page, "</dl>\n");
}

static void
add_picture (Report *self, const CgAnalysis *analysis)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *svg =
      cg_export_for_page (&(CgPicture){ analysis, analysis->state, self->annotations,
                                        CG_PICTURE_SVG, PICTURE_WIDTH, FALSE },
                          ++self->n_pictures, self->cancellable, &error);

  if (svg != NULL)
    g_string_append_printf (self->page, "\n<div class=\"wide\">%s</div>\n", svg);
  else
    cg_html_take (self->page, "p class=\"aside\"", g_utf8_make_valid (error->message, -1));
}

static void
add_listing (const Report *self, const CgAnalysis *analysis, CgId node)
{
  CgId n_members;
  const CgId function = *cg_call_graph_get_members (analysis->graph, &node, &n_members);
  g_autofree char *name = cg_call_graph_dup_name (analysis->graph, function);

  cg_html_add_name (self->page, "h3", name);
  if (analysis->state->page == CG_PAGE_SOURCE)
    cg_html_add_source (self->page, analysis, function, self->origin);
  else
    cg_html_add_code (self->page, analysis, function, self->origin);
}

static void
add_page (Report *self, const CgFindings *findings)
{
  const CgAnalysis *analysis = findings->analysis;
  const CgPage page = analysis->state->page;
  const CgId selected = cg_analysis_resolve (analysis, analysis->state->selected);
  const gboolean is_drawn = page == CG_PAGE_GRAPH || page == CG_PAGE_FLAME || page == CG_PAGE_MAP
                            || page == CG_PAGE_TIMELINE;

  if (is_drawn)
    add_picture (self, analysis);
  else
    cg_html_take (self->page, "p class=\"aside\"", cg_export_dup_caption (analysis));
  if (selected == CG_NONE)
    return;
  if (page == CG_PAGE_SOURCE || page == CG_PAGE_CODE)
    add_listing (self, analysis, selected);
  else if (page == CG_PAGE_FLAME || page == CG_PAGE_MAP || page == CG_PAGE_TREE)
    cg_html_add_tree (self->page, analysis);
  else if (page == CG_PAGE_GRAPH && cg_profile_has_calls (analysis->profile))
    cg_html_add_calls (self->page, analysis, selected);
  else
    cg_html_add_functions (self->page, findings);
}

static gboolean
add_view (Report *self, const CgViewState *state, gboolean is_saved, GError **error)
{
  g_autoptr (CgAnalysis) analysis = cg_analysis_new_for_view (
      self->shown->profile, self->annotations, state, self->shown, self->cancellable, error);
  g_autoptr (CgFindings) findings = NULL;

  if (analysis == NULL)
    return FALSE;
  findings = cg_findings_new (analysis, self->cancellable);
  if (is_saved && (analysis->other != NULL || state->page == CG_PAGE_OVERVIEW))
    add_findings (self->page, findings);
  add_page (self, findings);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

/* Without saved views the present one is shown. The heading already says what the Overview does, so
 * that becomes the graph around the first finding. */
static gboolean
add_present_view (Report *self, const CgFindings *findings, GError **error)
{
  g_autoptr (CgViewState) state = cg_view_state_copy (self->shown->state);
  const CgId focus = cg_findings_get_focus (findings);

  if (state->page == CG_PAGE_OVERVIEW)
    state->page = CG_PAGE_GRAPH;
  if (state->page == CG_PAGE_GRAPH && state->centre == NULL && state->selected == NULL
      && focus != CG_NONE)
    {
      state->centre = cg_target_new_for_node (self->shown->graph, focus);
      state->selected = cg_target_new_for_node (self->shown->graph, focus);
    }
  cg_html_add (self->page, "h2", _ ("Where the Cost Is"));
  return add_view (self, state, FALSE, error);
}

GBytes *
cg_html_report_write (const CgAnalysis *analysis, CgAnnotations *annotations,
                      const CgOrigin *origin, const char *title, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GString) page = g_string_new (head);
  g_autoptr (CgFindings) findings = cg_findings_new ((CgAnalysis *) analysis, cancellable);
  Report self = { page, analysis, annotations, origin, cancellable, 0 };

  cg_html_add (page, "title", title);
  cg_html_add (page, "h1", title);
  add_facts (&self, findings, title);
  if (findings->list.length > 0)
    cg_html_add (page, "h2", analysis->other != NULL ? _ ("What Changed") : _ ("Findings"));
  add_findings (page, findings);
  if (annotations->notes->len > 0)
    add_notes (page, annotations->notes);
  for (guint i = 0; i < annotations->views->len; i++)
    {
      const CgSavedView *view = annotations->views->pdata[i];

      cg_html_add (page, "h2", view->name);
      if (*view->description != '\0')
        cg_html_add (page, "p", view->description);
      if (!add_view (&self, view->state, TRUE, error))
        return NULL;
    }
  if (annotations->views->len == 0)
    {
      if (!add_present_view (&self, findings, error))
        return NULL;
      if (cg_profile_has_calls (analysis->profile) && analysis->state->page != CG_PAGE_TIMELINE)
        cg_html_add_functions (page, findings);
    }
  return g_string_free_to_bytes (g_steal_pointer (&page));
}
