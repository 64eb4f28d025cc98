#include "render/report/cg-html-listings.h"

#include "base/cg-text.h"
#include "render/code/cg-code-listing.h"
#include "render/code/cg-source-listing.h"
#include "render/report/cg-html.h"

#include <glib/gi18n.h>

#define CONTEXT_LINES 3
#define MAX_SECTIONS 4
#define MAX_ROWS 1000

static void
begin_listing (GString *page, const char *caption, const char *position_title)
{
  cg_html_begin_table (page, "listing", caption);
  g_string_append (page, "<tr>");
  cg_html_add (page, "th", _ ("Cost"));
  cg_html_add (page, "th", position_title);
  cg_html_add (page, "th", "");
}

/* @heat is from 0 to 1. Takes ownership of both texts. */
static void
add_row (GString *page, const CgFigures *figures, CgCost cost, double heat, char *position,
         char *text, gboolean is_aside)
{
  g_string_append_printf (page, "\n<tr style=\"--heat:%d%%\">",
                          heat > 0 ? (int) (100 * MIN (heat, 1)) : 0);
  cg_html_add_cost (page, figures, cost);
  cg_html_take (page, "td class=\"aside\"", position);
  cg_html_take (page, is_aside ? "td class=\"code aside\"" : "td class=\"code\"", text);
}

static void
add_line (GString *page, const CgSourceListing *listing, guint section, guint32 number)
{
  const CgFigures *figures = listing->sites->figures;
  const CgLine *line = cg_source_listing_find (listing, section, number);
  const CgSiteCost *own = line != NULL && line->sites->kind == CG_SITE_COST ? line->sites : NULL;

  add_row (page, figures, own != NULL ? own->cost : CG_COST_UNKNOWN,
           own != NULL ? own->weight / listing->heaviest_site : 0,
           number > 0 ? g_strdup_printf ("%u", number) : g_strdup (""),
           cg_source_dup_line (listing->sections.items[section].source, number), FALSE);
  for (guint i = 0; line != NULL && i < line->n_sites; i++)
    if (line->sites[i].kind == CG_SITE_CALL)
      add_row (page, figures, line->sites[i].cost, line->sites[i].weight / listing->heaviest_site,
               g_strdup (""), cg_source_listing_describe (listing, &line->sites[i]), TRUE);
}

static void
add_section (GString *page, const CgSourceListing *listing, guint position)
{
  const CgSection *section = &listing->sections.items[position];
  const guint64 n_lines = cg_source_count_lines (section->source);
  g_autofree char *file = cg_text_for_bytes (cg_symbols_get_string (
      cg_profile_get_symbols (listing->sites->figures->graph->profile), section->file));
  guint64 next = 0;

  if (section->remark != NULL)
    cg_html_add (page, "p class=\"aside\"", section->remark);
  begin_listing (page, file, _ ("Line"));
  for (gsize i = section->first_line; i < MIN (section->end_line, section->first_line + MAX_ROWS);
       i++)
    {
      const guint64 number = listing->lines.items[i].number;
      const guint64 margin = number > 0 && number <= n_lines ? CONTEXT_LINES : 0;
      const guint64 first = MAX (next, number > margin ? number - margin : MIN (number, 1));

      if (next > 1 && first > next)
        g_string_append (page, "\n<tr><td><td class=\"aside\">⋮<td>");
      for (next = first; next <= MIN (number + margin, MAX (n_lines, number)); next++)
        add_line (page, listing, position, (guint32) next);
    }
  cg_html_end_table (page);
  if (section->end_line - section->first_line > MAX_ROWS)
    cg_html_add (page, "p class=\"aside\"", _ ("Further rows are left out"));
}

void
cg_html_add_source (GString *page, const CgAnalysis *analysis, CgId function,
                    const CgOrigin *origin)
{
  g_autoptr (CgSourceListing) listing = cg_source_listing_new (analysis, function, origin);

  for (guint i = 0; i < MIN (listing->sections.length, MAX_SECTIONS); i++)
    add_section (page, listing, i);
  if (listing->sections.length > MAX_SECTIONS)
    cg_html_add (page, "p class=\"aside\"", _ ("Further files with inlined code are left out"));
}

void
cg_html_add_code (GString *page, const CgAnalysis *analysis, CgId function, const CgOrigin *origin)
{
  g_autoptr (CgCodeListing) listing =
      cg_code_listing_new (analysis, function, origin, analysis->state->intel_syntax);
  const CgId heaviest = listing->heaviest_row;
  const gsize first = heaviest != CG_NONE && heaviest >= MAX_ROWS ? heaviest - MAX_ROWS / 2 : 0;

  if (listing->remark != NULL)
    cg_html_add (page, "p class=\"aside\"", listing->remark);
  if (listing->rows.length == 0)
    return;
  begin_listing (page, NULL, _ ("Address"));
  for (gsize i = first; i < MIN (listing->rows.length, first + MAX_ROWS); i++)
    {
      const CgCodeRow *row = &listing->rows.items[i];

      add_row (
          page, listing->figures, row->cost,
          row->weight > 0 ? row->weight / listing->rows.items[heaviest].weight : 0,
          row->kind == CG_CODE_INSTRUCTION
              ? g_strdup_printf ("%" G_GINT64_MODIFIER "x", row->position.address)
              : g_strdup (""),
          g_strconcat (row->kind == CG_CODE_CALL ? "→ " : "", row->text, "  ", row->remark, NULL),
          row->kind != CG_CODE_INSTRUCTION);
    }
  cg_html_end_table (page);
  if (listing->rows.length > MAX_ROWS)
    cg_html_add (page, "p class=\"aside\"", _ ("Further rows are left out"));
}
