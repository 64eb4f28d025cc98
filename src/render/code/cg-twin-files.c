#include "render/code/cg-twin-files.h"

#include "base/cg-alignment.h"
#include "base/cg-text.h"

/* Further files, which are those with the least cost, are judged without their texts. */
#define MAX_READ_FILES 200

typedef struct
{
  const CgAnalysis *analysis;
  const CgOrigin *origin;
  const CgSymbols *symbols;
  CgTwinFiles *result;
  GHashTable *namesakes; /* from a last component to a GArray of the profile's files */
} Finder;

const CgOrigin *
cg_origin_get_other (const CgOrigin *origin, const CgAnalysis *analysis)
{
  return origin->base != NULL && analysis->other->profile != analysis->profile ? origin->base
                                                                               : origin;
}

static void
list_own_files (Finder *self, const CgSiteCosts *sites)
{
  g_autofree guint8 *is_listed = g_new0 (guint8, cg_symbols_count_strings (self->symbols));

  for (gsize i = 0; i < sites->rows.length; i++)
    {
      const CgId file = sites->rows.items[i].position.file;
      const char *name = cg_text_get_basename (cg_symbols_get_string (self->symbols, file));
      GArray *files;

      if (is_listed[file])
        continue;
      is_listed[file] = TRUE;
      files = g_hash_table_lookup (self->namesakes, name);
      if (files == NULL)
        g_hash_table_insert (self->namesakes, (gpointer) name,
                             files = g_array_new (FALSE, FALSE, sizeof file));
      g_array_append_val (files, file);
    }
}

static gsize
measure_common_end (const char *a, const char *b)
{
  const gsize a_length = strlen (a), b_length = strlen (b);
  gsize n = 0;

  while (n <= MIN (a_length, b_length) && a[a_length - n] == b[b_length - n])
    n++;
  return n;
}

/* Of the profile's files of that name that have no twin yet, the one whose path ends most alike. */
static CgId
choose_own_file (const Finder *self, const char *path)
{
  const GArray *files = g_hash_table_lookup (self->namesakes, cg_text_get_basename (path));
  CgId best = CG_NONE;
  gsize longest = 0;

  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      const CgId file = g_array_index (files, CgId, i);
      const gsize length = measure_common_end (path, cg_symbols_get_string (self->symbols, file));

      if (length > longest && self->result->by_own_file[file] == CG_NONE)
        {
          longest = length;
          best = file;
        }
    }
  return best;
}

/* A file that was edited after a run is not what ran, but a copy near the profile may be. */
static CgSource *
read_as_profiled (const CgOrigin *origin, const char *path)
{
  CgSource *source = cg_source_find (origin, path, NULL);
  g_autoptr (GPtrArray) others =
      source != NULL && source->is_newer ? cg_paths_list_candidates (origin, path) : NULL;

  for (guint i = 0; others != NULL && i < others->len; i++)
    {
      g_clear_pointer (&source, cg_source_free);
      if (g_file_test (others->pdata[i], G_FILE_TEST_IS_REGULAR)
          && !cg_path_is_newer (origin, others->pdata[i]))
        return cg_source_find (origin, others->pdata[i], NULL);
    }
  return source;
}

/* Without their indentation, which changes when a block is put around them. */
static GPtrArray *
list_lines (const CgSource *source)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  for (guint32 number = 1; number <= cg_source_count_lines (source); number++)
    g_ptr_array_add (lines, g_strstrip (cg_source_dup_line (source, number)));
  return lines;
}

static void
align (CgTwinFile *twin, const CgSource *own_source)
{
  g_autoptr (GPtrArray) theirs = list_lines (twin->base_source);
  g_autoptr (GPtrArray) ours = list_lines (own_source);
  g_autofree CgId *positions = cg_align_texts (theirs, ours);
  CgId line = 1;

  memset (cg_vector_extend (&twin->is_own_only, ours->len + 1), TRUE, ours->len + 1);
  twin->is_own_only.items[0] = FALSE;
  cg_vector_push (&twin->own_lines, 0);
  cg_vector_push (&twin->is_base_only, FALSE);
  for (guint i = 0; i < theirs->len; i++)
    {
      if (positions[i] != CG_NONE)
        twin->is_own_only.items[line = positions[i] + 1] = FALSE;
      cg_vector_push (&twin->own_lines, line);
      cg_vector_push (&twin->is_base_only, positions[i] == CG_NONE);
    }
}

static CgTwinKind
relate (const Finder *self, CgTwinFile *twin)
{
  g_autoptr (CgSource) ours = NULL;

  if (twin->own_file == CG_NONE)
    return CG_TWIN_NONE;
  if (self->analysis->other->profile == self->analysis->profile)
    return CG_TWIN_SAME;
  if (self->result->files.length >= MAX_READ_FILES || self->origin->base == NULL)
    return CG_TWIN_APART;
  twin->base_source =
      read_as_profiled (self->origin->base, cg_symbols_get_string (self->symbols, twin->base_file));
  if (twin->base_source != NULL)
    ours = read_as_profiled (self->origin, cg_symbols_get_string (self->symbols, twin->own_file));
  if (ours == NULL)
    return CG_TWIN_APART;
  if (g_string_equal (ours->text, twin->base_source->text))
    return CG_TWIN_SAME;
  align (twin, ours);
  return CG_TWIN_ALIGNED;
}

static gboolean
is_line (const CgSiteCost *site)
{
  return site->kind == CG_SITE_COST && site->position.line > 0;
}

/* Where a text is missing, lines go by their numbers if each that ran on the side with fewer also
 * ran on the other. An edit that moves lines all but always breaks that. */
static void
match_by_number (const Finder *self, const CgSiteCosts *own_sites, const CgSiteCosts *base_sites)
{
  const CgTwinFiles *result = self->result;
  g_autoptr (GHashTable) own_lines = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree guint64 *keys = g_new (guint64, own_sites->rows.length + 1);
  g_autofree struct
  {
    guint own, base, both;
  } *counts = g_malloc0_n (result->files.length + 1, sizeof *counts);

  for (gsize i = 0; i < own_sites->rows.length; i++)
    {
      const CgSiteCost *site = &own_sites->rows.items[i];
      const CgId twin = result->by_own_file[site->position.file];

      if (twin == CG_NONE || !is_line (site))
        continue;
      keys[i] = cg_id_pair (twin, site->position.line);
      counts[twin].own += g_hash_table_add (own_lines, &keys[i]) != FALSE;
    }
  for (const CgSiteCost *site = base_sites->rows.items;
       site < base_sites->rows.items + base_sites->rows.length; site++)
    if (is_line (site))
      {
        const CgId twin = result->by_base_file[site->position.file];

        counts[twin].base++;
        counts[twin].both +=
            g_hash_table_contains (own_lines, &(guint64){ cg_id_pair (twin, site->position.line) })
            != FALSE;
      }
  for (gsize i = 0; i < result->files.length; i++)
    if (result->files.items[i].kind == CG_TWIN_APART
        && counts[i].both == MIN (counts[i].own, counts[i].base))
      result->files.items[i].kind = CG_TWIN_BY_NUMBER;
}

CgTwinFiles *
cg_twin_files_new (const CgAnalysis *analysis, const CgOrigin *origin, const CgSiteCosts *own_sites,
                   const CgSiteCosts *base_sites)
{
  g_autoptr (GHashTable) namesakes =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  CgTwinFiles *result = g_new0 (CgTwinFiles, 1);
  Finder self = { analysis, origin, analysis->graph->symbols, result, namesakes };

  result->by_base_file = cg_ids_new_unset (cg_symbols_count_strings (self.symbols));
  result->by_own_file = cg_ids_new_unset (cg_symbols_count_strings (self.symbols));
  list_own_files (&self, own_sites);
  for (gsize i = 0; i < base_sites->rows.length; i++)
    {
      CgTwinFile twin = { .base_file = base_sites->rows.items[i].position.file };

      if (result->by_base_file[twin.base_file] != CG_NONE)
        continue;
      twin.own_file = choose_own_file (&self, cg_symbols_get_string (self.symbols, twin.base_file));
      twin.kind = relate (&self, &twin);
      result->by_base_file[twin.base_file] = (CgId) result->files.length;
      if (twin.own_file != CG_NONE)
        result->by_own_file[twin.own_file] = (CgId) result->files.length;
      cg_vector_push (&result->files, twin);
    }
  match_by_number (&self, own_sites, base_sites);
  return result;
}

const CgTwinFile *
cg_twin_files_find (const CgTwinFiles *self, CgId own_file)
{
  return self != NULL && self->by_own_file[own_file] != CG_NONE
             ? &self->files.items[self->by_own_file[own_file]]
             : NULL;
}

void
cg_twin_files_free (CgTwinFiles *self)
{
  for (gsize i = 0; i < self->files.length; i++)
    {
      CgTwinFile *twin = &self->files.items[i];

      g_clear_pointer (&twin->base_source, cg_source_free);
      cg_vector_clear (&twin->own_lines);
      cg_vector_clear (&twin->is_base_only);
      cg_vector_clear (&twin->is_own_only);
    }
  cg_vector_clear (&self->files);
  g_free (self->by_base_file);
  g_free (self->by_own_file);
  g_free (self);
}
