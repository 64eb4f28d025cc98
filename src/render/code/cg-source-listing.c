#include "render/code/cg-source-listing.h"

#include "analysis/costs/cg-builtin-calls.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "model/cg-names.h"
#include "render/code/cg-compared-lines.h"

#include <glib/gi18n.h>

/* Further inlined files show their costs without their text. */
#define MAX_READ_FILES 100
#define MAX_NAME_CHARS 90

static const CgSymbols *
get_symbols (const CgSourceListing *self)
{
  return self->sites->figures->graph->symbols;
}

static void
group_sites (CgSourceListing *self)
{
  for (gsize i = 0; i < self->sites->rows.length; i++)
    {
      const CgSiteCost *site = &self->sites->rows.items[i];
      const gboolean is_new_file = i == 0 || site->position.file != site[-1].position.file;

      if (is_new_file)
        cg_vector_push (&self->sections, ((CgSection){ .file = site->position.file,
                                                       .first_line = self->lines.length }));
      if (is_new_file || site->position.line != site[-1].position.line)
        cg_vector_push (&self->lines, ((CgLine){ .number = site->position.line, .sites = site }));
      cg_vector_last (&self->lines).n_sites++;
      cg_vector_last (&self->lines).weight += site->weight;
      cg_vector_last (&self->sections).weight += site->weight;
      cg_vector_last (&self->sections).end_line = self->lines.length;
      self->heaviest_site = MAX (self->heaviest_site, site->weight);
    }
}

static int
compare_sections (gconstpointer first, gconstpointer second, gpointer own_file)
{
  const CgSection *a = first;
  const CgSection *b = second;
  const int order =
      (b->file == GPOINTER_TO_UINT (own_file)) - (a->file == GPOINTER_TO_UINT (own_file));

  return order != 0 ? order : CG_COMPARE (b->weight, a->weight);
}

static int
compare_lines (gconstpointer a, gconstpointer b, gpointer lines)
{
  return CG_COMPARE (((const CgLine *) lines)[*(const CgId *) b].weight,
                     ((const CgLine *) lines)[*(const CgId *) a].weight);
}

static void
read_section (const CgSourceListing *self, CgSection *section, const CgOrigin *origin)
{
  const char *path = cg_symbols_get_string (get_symbols (self), section->file);
  const guint32 last = self->lines.items[section->end_line - 1].number;
  g_autofree char *name = cg_text_for_bytes (cg_text_get_basename (path));
  g_autoptr (GError) error = NULL;

  if (g_str_equal (path, CG_BUILTIN_FILE))
    {
      section->remark =
          g_strdup (_ ("This function is built into PHP and has no source. The numbers "
                       "are those of the lines that call it."));
      return;
    }
  if (last == 0)
    {
      section->remark =
          g_strdup (_ ("The profile has no line numbers here. For compiled code, build with -g, or "
                       "install the debug package of a library."));
      return;
    }
  section->source = cg_source_find (origin, path, &error);
  section->lacks_source = section->source == NULL;
  if (section->source == NULL)
    section->remark = g_utf8_make_valid (error->message, -1);
  else if (cg_source_count_lines (section->source) < last)
    section->remark = g_strdup_printf (
        _ ("%s ends before line %'u, so it is not the version that was profiled."), name, last);
  else if (section->source->is_newer)
    section->remark = g_strdup_printf (
        _ ("%s is newer than the profile, so the costs may be at the wrong lines."), name);
}

static void
remark_on_twin (const CgSourceListing *self, CgSection *section)
{
  const CgTwinFile *twin = cg_twin_files_find (self->twins, section->file);

  if (twin == NULL || section->remark != NULL)
    return;
  if (twin->kind == CG_TWIN_APART)
    section->remark = g_strdup (
        _ ("The base was made from another version of this file, which is gone, so its lines "
           "follow at the end. To keep a version, save its profile with the sources."));
  else if (twin->kind == CG_TWIN_BY_NUMBER)
    section->remark = g_strdup (_ ("The version of this file that the base was made from is not at "
                                   "hand, so the lines are matched by their numbers."));
}

CgSourceListing *
cg_source_listing_new (const CgAnalysis *analysis, CgId function, const CgOrigin *origin)
{
  CgSourceListing *self = g_atomic_rc_box_new0 (CgSourceListing);

  self->sites = analysis->own != NULL
                    ? cg_compared_lines_new (analysis, function, origin, &self->twins)
                    : cg_site_costs_new (analysis, function, CG_BY_LINE);
  self->analysis = cg_analysis_ref ((CgAnalysis *) analysis);
  self->function = function;
  group_sites (self);
  g_qsort_with_data (self->sections.items, (int) self->sections.length, sizeof (CgSection),
                     compare_sections,
                     GUINT_TO_POINTER (get_symbols (self)->functions.items[function].file));
  for (guint i = 0; i < self->sections.length; i++)
    {
      if (i < MAX_READ_FILES)
        read_section (self, &self->sections.items[i],
                      function >= cg_analysis_get_own (analysis)->graph->n_functions
                              && origin->base != NULL
                          ? origin->base
                          : origin);
      remark_on_twin (self, &self->sections.items[i]);
      for (gsize line = self->sections.items[i].first_line; line < self->sections.items[i].end_line;
           line++)
        {
          self->lines.items[line].section = i;
          if (self->lines.items[line].weight > 0)
            cg_vector_push (&self->ranking, (CgId) line);
        }
    }
  g_qsort_with_data (self->ranking.items, (int) self->ranking.length, sizeof (CgId), compare_lines,
                     self->lines.items);
  return self;
}

CgSourceListing *
cg_source_listing_ref (CgSourceListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_listing (gpointer data)
{
  CgSourceListing *self = data;

  for (gsize i = 0; i < self->sections.length; i++)
    {
      g_clear_pointer (&self->sections.items[i].source, cg_source_free);
      g_free (self->sections.items[i].remark);
    }
  cg_vector_clear (&self->sections);
  cg_vector_clear (&self->lines);
  cg_vector_clear (&self->ranking);
  cg_site_costs_unref (self->sites);
  g_clear_pointer (&self->twins, cg_twin_files_free);
  cg_analysis_unref (self->analysis);
}

void
cg_source_listing_unref (CgSourceListing *self)
{
  g_atomic_rc_box_release_full (self, clear_listing);
}

static int
compare_number (gconstpointer number, gconstpointer line)
{
  return CG_COMPARE (*(const guint32 *) number, ((const CgLine *) line)->number);
}

const CgLine *
cg_source_listing_find (const CgSourceListing *self, guint section, guint32 number)
{
  const CgSection *within = &self->sections.items[section];

  return bsearch (&number, self->lines.items + within->first_line,
                  within->end_line - within->first_line, sizeof (CgLine), compare_number);
}

static const char *
get_mark (const CgSourceListing *self, gboolean is_of_base)
{
  return (self->sites->figures->comparison->own_side == CG_AFTER) == is_of_base ? "−" : "+";
}

const char *
cg_source_listing_get_mark (const CgSourceListing *self, guint section, guint32 number)
{
  const CgTwinFile *twin = cg_twin_files_find (self->twins, self->sections.items[section].file);

  return twin != NULL && number < twin->is_own_only.length && twin->is_own_only.items[number]
             ? get_mark (self, FALSE)
             : "";
}

static char *
describe_base_line (const CgSourceListing *self, const CgSiteCost *site)
{
  const CgTwinFile *twin = cg_twin_files_find (self->twins, site->position.file);
  g_autofree char *text = g_strstrip (
      g_strdelimit (cg_source_dup_line (twin->base_source, site->base_line), "\t", ' '));

  return twin->kind == CG_TWIN_ALIGNED
             ? g_strdup_printf ("%s %s", get_mark (self, TRUE), text)
             : g_strdup_printf (_ ("Line %u of the base  %s"), site->base_line, text);
}

static char *
describe_call_or_jump (const CgSourceListing *self, const CgSiteCost *site)
{
  g_autofree char *count = cg_site_cost_describe_count (site);
  g_autofree char *name =
      site->kind == CG_SITE_CALL
          ? cg_call_graph_dup_name (self->sites->figures->graph, site->target_function)
          : cg_text_for_bytes (
              cg_text_get_basename (cg_symbols_get_string (get_symbols (self), site->target.file)));
  g_autofree char *short_name = cg_text_shorten_name (name, MAX_NAME_CHARS);
  const char *separator = *count != '\0' ? " · " : "";

  if (site->kind == CG_SITE_CALL)
    return g_strconcat ("→ ", short_name, separator, count, NULL);
  if (site->target.file != site->position.file)
    return g_strdup_printf (_ ("↪ to %s:%u%s%s"), short_name, site->target.line, separator, count);
  return g_strdup_printf (_ ("%s to line %u%s%s"),
                          site->target.line < site->position.line ? "↑" : "↓", site->target.line,
                          separator, count);
}

char *
cg_source_listing_describe (const CgSourceListing *self, const CgSiteCost *site)
{
  return site->kind == CG_SITE_COST ? describe_base_line (self, site)
                                    : describe_call_or_jump (self, site);
}

GPtrArray *
cg_source_files_list (const CgAnalysis *analysis)
{
  const CgSymbols *symbols = cg_profile_get_symbols (analysis->profile);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint8 *has_cost = g_new0 (guint8, cg_symbols_count_strings (symbols));
  g_autoptr (CgSiteCosts) hot = cg_hot_lines_new (analysis);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (analysis->profile, &n_contexts);

  for (CgId i = 0; i < n_contexts; i++)
    has_cost[contexts[i].file] |= contexts[i].line > 0;
  for (CgId part = 0; part < cg_profile_count_parts (analysis->profile); part++)
    for (gsize block = 0;
         block < cg_profile_get_records (analysis->profile, part)->block_functions.length; block++)
      {
        g_auto (CgSiteIter) iter = { 0 };

        cg_site_iter_init (&iter, symbols, cg_profile_get_records (analysis->profile, part), block);
        while (cg_site_iter_next (&iter))
          has_cost[iter.site.position.file] |= iter.site.position.line > 0;
      }
  for (gsize i = 0; i < hot->rows.length + cg_symbols_count_strings (symbols); i++)
    {
      const CgId file =
          i < hot->rows.length ? hot->rows.items[i].position.file : (CgId) (i - hot->rows.length);

      if (has_cost[file])
        g_ptr_array_add (paths, g_strdup (cg_symbols_get_string (symbols, file)));
      has_cost[file] = FALSE;
    }
  return paths;
}
