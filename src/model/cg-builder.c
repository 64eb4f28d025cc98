#include "model/cg-builder.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "model/cg-profile-private.h"

#include <glib/gi18n.h>

/* Leaves room for cycles, which share the functions' ids. */
#define MAX_STRINGS ((CgId) 1 << 30)

struct _CgBuilder
{
  CgProfile *profile;
  CgBlockWriter *block_writer;
  GPtrArray *definitions;
  GHashTable *definition_of_name;
  char *file;

  CgRecords *records;
  gsize first_new_context;
  guint64 n_context_costs;
  guint64 n_samples;
  CgIndex context_index;
  CgIdVector context_rows; /* for each node its last row, which may belong to another part */
};

static void
free_definition (gpointer data)
{
  CgEventDefinition *definition = data;

  g_free (definition->name);
  g_free (definition->formula);
  g_free (definition->description);
  g_free (definition);
}

/* Takes ownership of @symbols. */
static CgBuilder *
new_with_symbols (CgSymbols *symbols)
{
  CgBuilder *self = g_new0 (CgBuilder, 1);

  self->profile = g_object_new (CG_TYPE_PROFILE, NULL);
  self->profile->symbols = symbols;
  self->block_writer = cg_block_writer_new ();
  self->definitions = g_ptr_array_new_with_free_func (free_definition);
  self->definition_of_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->file = g_strdup ("");
  return self;
}

/* Takes ownership of @event. */
static CgId
append_event (CgProfile *profile, CgEventType *event)
{
  g_ptr_array_add (profile->events, event);
  g_hash_table_insert (profile->event_ids, (gpointer) cg_event_type_get_name (event),
                       GUINT_TO_POINTER (profile->events->len));
  return profile->events->len - 1;
}

CgBuilder *
cg_builder_new (void)
{
  return new_with_symbols (cg_symbols_new ());
}

CgBuilder *
cg_builder_new_with_symbols (CgSymbols *symbols)
{
  return new_with_symbols (cg_symbols_ref (symbols));
}

void
cg_builder_share_event (CgBuilder *self, CgEventType *event)
{
  append_event (self->profile, g_object_ref (event));
}

CgBuilder *
cg_builder_new_like (CgProfile *profile)
{
  CgBuilder *self = new_with_symbols (cg_symbols_ref (profile->symbols));

  cg_builder_set_format (self, profile->format);
  cg_builder_set_has_call_counts (self, profile->has_call_counts);
  self->profile->is_damaged = profile->is_damaged;
  for (guint i = 0; i < profile->events->len; i++)
    append_event (self->profile, g_object_ref (profile->events->pdata[i]));
  return self;
}

static void
share_time_axis (CgBuilder *self, CgProfile *profile)
{
  self->profile->has_times = profile->has_times;
  self->profile->has_heap_logs = profile->has_heap_logs;
  self->profile->axis_unit = profile->axis_unit;
  self->profile->heap_end = profile->heap_end;
  self->profile->start = profile->start;
  self->profile->end = profile->end;
  g_ptr_array_unref (self->profile->moments);
  self->profile->moments = g_ptr_array_ref (profile->moments);
}

static CgBuilder *
new_sharing (CgProfile *profile)
{
  CgBuilder *self = cg_builder_new_like (profile);

  self->profile->context_owner =
      g_object_ref (profile->context_owner != NULL ? profile->context_owner : profile);
  share_time_axis (self, profile);
  g_set_object (&self->profile->timed, profile->timed);
  self->profile->images = profile->images != NULL ? g_bytes_ref (profile->images) : NULL;
  return self;
}

CgBuilder *
cg_builder_new_sharing_contexts (CgProfile *profile)
{
  CgBuilder *self = new_sharing (profile);
  CgId n_contexts;

  cg_profile_get_contexts (profile, &n_contexts);
  self->context_rows = (CgIdVector){ cg_ids_new_unset (n_contexts), n_contexts, n_contexts };
  return self;
}

CgBuilder *
cg_builder_new_extending (CgProfile *profile)
{
  CgBuilder *self = new_sharing (profile);

  self->profile->extended = g_object_ref (profile->extended != NULL ? profile->extended : profile);
  for (guint i = 0; i < profile->parts->len; i++)
    g_ptr_array_add (self->profile->parts, g_object_ref (profile->parts->pdata[i]));
  return self;
}

void
cg_builder_free (CgBuilder *self)
{
  cg_block_writer_free (self->block_writer);
  g_hash_table_unref (self->definition_of_name);
  g_ptr_array_unref (self->definitions);
  cg_index_clear (&self->context_index);
  cg_vector_clear (&self->context_rows);
  g_object_unref (self->profile);
  g_free (self->file);
  g_free (self);
}

CgProfile *
cg_builder_get_profile (CgBuilder *self)
{
  return self->profile;
}

CgSymbols *
cg_builder_get_symbols (CgBuilder *self)
{
  return self->profile->symbols;
}

CgBlockWriter *
cg_builder_get_block_writer (CgBuilder *self)
{
  return self->block_writer;
}

void
cg_builder_set_format (CgBuilder *self, const char *format)
{
  if (self->profile->format == NULL)
    self->profile->format = g_strdup (format);
}

void
cg_builder_set_has_call_counts (CgBuilder *self, gboolean has_call_counts)
{
  self->profile->has_call_counts = has_call_counts;
}

CgId
cg_builder_add_event (CgBuilder *self, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (*name != '\0' ? name : "unnamed", -1);
  const CgId known = cg_profile_find_event (self->profile, valid);

  return known != CG_NONE ? known : append_event (self->profile, cg_event_type_new (valid));
}

static void
replace_if_given (char **field, const char *text)
{
  if (text == NULL)
    return;
  g_free (*field);
  *field = g_utf8_make_valid (text, -1);
}

void
cg_builder_define_event (CgBuilder *self, const char *name, const char *formula,
                         const char *description)
{
  g_autofree char *valid = g_utf8_make_valid (*name != '\0' ? name : "unnamed", -1);
  CgEventDefinition *definition = g_hash_table_lookup (self->definition_of_name, valid);

  if (definition == NULL)
    {
      definition = g_new0 (CgEventDefinition, 1);
      definition->name = g_steal_pointer (&valid);
      g_ptr_array_add (self->definitions, definition);
      g_hash_table_insert (self->definition_of_name, definition->name, definition);
    }
  replace_if_given (&definition->formula, formula);
  replace_if_given (&definition->description, description);
}

const GPtrArray *
cg_builder_get_definitions (CgBuilder *self)
{
  return self->definitions;
}

const CgEventDefinition *
cg_builder_find_definition (CgBuilder *self, const char *name)
{
  return g_hash_table_lookup (self->definition_of_name, name);
}

CgPart *
cg_builder_begin_part (CgBuilder *self, const CgId *events, gsize n_events)
{
  CgPart *part = cg_part_new ();

  self->records = cg_part_get_records (part);
  for (gsize i = 0; i < n_events; i++)
    cg_vector_push (&self->records->columns, events[i]);
  self->first_new_context = self->profile->contexts.length;
  g_ptr_array_add (self->profile->parts, part);
  cg_block_writer_set_part (self->block_writer, self->records);
  return part;
}

void
cg_builder_end_part (CgBuilder *self)
{
  cg_block_writer_set_part (self->block_writer, NULL);
  self->records = NULL;
}

static inline gboolean
match_context (gconstpointer table, CgId row, gconstpointer data)
{
  const CgContext *a = (const CgContext *) table + row;
  const CgContext *b = data;

  return a->parent == b->parent && a->function == b->function && a->kind == b->kind
         && a->file == b->file && a->line == b->line && a->address == b->address;
}

static inline guint32
hash_context (const CgContext *context)
{
  return cg_hash_words (cg_id_pair (context->parent, context->function),
                        cg_id_pair (context->file, context->line) ^ context->address << 20);
}

CgId
cg_builder_add_context (CgBuilder *self, const CgContext *context)
{
  CgId node = context->parent + 1;
  guint32 hash;

  /* A new stack's contexts were added in a row, and the next row is in the cache already. */
  if (node < self->profile->contexts.length
      && match_context (self->profile->contexts.items, node, context))
    return node;
  hash = hash_context (context);
  node = cg_index_find (&self->context_index, hash, match_context, self->profile->contexts.items,
                        context);
  if (G_UNLIKELY (node == CG_NONE))
    {
      node = (CgId) self->profile->contexts.length;
      cg_vector_push (&self->profile->contexts, *context);
      cg_vector_push (&self->context_rows, CG_NONE);
      cg_index_insert (&self->context_index, hash, node);
    }
  return node;
}

/* Lends the costs of its row in the current part. Past the limit there is none. */
static CgCost *
count_context (CgBuilder *self, CgId context, CgCost count)
{
  CgRecords *records = self->records;
  const gsize n_columns = records->columns.length;
  gsize row = self->context_rows.items[context];

  if (G_UNLIKELY (row >= records->contexts.length || records->contexts.items[row] != context))
    {
      self->n_context_costs += n_columns;
      if (self->n_context_costs > CG_MAX_COSTS)
        return NULL;
      row = records->contexts.length;
      self->context_rows.items[context] = (CgId) row;
      cg_vector_push (&records->contexts, context);
      cg_vector_push (&records->context_counts, 0);
      memset (cg_vector_extend (&records->context_costs, n_columns), 0,
              n_columns * sizeof (CgCost));
    }
  records->context_counts.items[row] = cg_cost_add (records->context_counts.items[row], count);
  return records->context_costs.items + row * n_columns;
}

void
cg_builder_add_context_cost (CgBuilder *self, CgId context, CgCost count, const CgCost *costs)
{
  CgCost *sums = count_context (self, context, count);

  for (gsize i = 0; sums != NULL && i < self->records->columns.length; i++)
    sums[i] = cg_cost_add (sums[i], costs[i]);
}

void
cg_builder_add_context_value (CgBuilder *self, CgId context, CgCost count, gsize column,
                              CgCost cost)
{
  CgCost *sums = count_context (self, context, count);

  if (sums != NULL)
    sums[column] = cg_cost_add (sums[column], cost);
}

void
cg_builder_drop_contexts (CgBuilder *self)
{
  cg_records_clear_contexts (self->records);
  if (self->profile->contexts.length == self->first_new_context)
    return;

  self->profile->contexts.length = self->context_rows.length = self->first_new_context;
  cg_index_clear (&self->context_index);
  for (CgId node = 0; node < self->first_new_context; node++)
    cg_index_insert (&self->context_index, hash_context (&self->profile->contexts.items[node]),
                     node);
}

void
cg_builder_cover_times (CgBuilder *self, CgTime start, CgTime end)
{
  self->profile->start = MIN (self->profile->start, cg_time_clamp (start));
  self->profile->end = MAX (self->profile->end, cg_time_clamp (end));
}

void
cg_builder_take_series (CgBuilder *self, CgSeries *series)
{
  if (cg_series_count (series) == 0)
    {
      cg_series_unref (series);
      return;
    }
  cg_series_seal (series);
  cg_builder_cover_times (self, series->times.items[0], series->end);
  cg_vector_push (&self->records->series, series);
  self->n_samples += cg_series_count (series);
  self->profile->has_times = TRUE;
}

void
cg_builder_share_heap_log (CgBuilder *self, CgHeapLog *log)
{
  CgProfile *profile = self->profile;

  if (cg_profile_has_axis (profile) && cg_profile_get_axis_unit (profile) != log->axis_unit)
    {
      cg_builder_warn (
          self, 0,
          _ ("The file counts time in another unit than those before it, so its memory "
             "over time is left out"));
      return;
    }
  self->records->heap_log = cg_heap_log_ref (log);
  profile->has_heap_logs = TRUE;
  profile->axis_unit = log->axis_unit;
  profile->heap_end = MAX (profile->heap_end, cg_vector_last (&log->times));
}

void
cg_builder_share_moments (CgBuilder *self, CgMoments *moments)
{
  if (moments->times.length == 0)
    return;
  cg_builder_cover_times (self, moments->times.items[0], cg_vector_last (&moments->times));
  g_ptr_array_add (self->profile->moments, cg_moments_ref (moments));
  self->n_samples += moments->times.length;
}

void
cg_builder_take_moments (CgBuilder *self, CgMoments *moments)
{
  cg_moments_seal (moments);
  cg_builder_share_moments (self, moments);
  cg_moments_unref (moments);
}

void
cg_builder_carry_times (CgBuilder *self, CgProfile *input, const CgContextImage *images)
{
  const CgContextImage *earlier = cg_profile_get_images (input);
  CgContextImage *composed;
  CgId n_contexts;

  if (!cg_profile_has_axis (input))
    return;
  share_time_axis (self, input);
  self->profile->timed = g_object_ref (cg_profile_get_timed (input));
  cg_profile_get_contexts (self->profile->timed, &n_contexts);
  composed = g_new (CgContextImage, n_contexts);
  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgContextImage first = earlier != NULL ? earlier[i] : (CgContextImage){ i, FALSE };

      composed[i] = first.context != CG_NONE ? images[first.context] : first;
      composed[i].merged |= first.merged;
    }
  self->profile->images = g_bytes_new_take (composed, n_contexts * sizeof *composed);
  for (guint part = 0; part < input->parts->len; part++)
    cg_part_share_series (self->profile->parts->pdata[part], input->parts->pdata[part]);
}

void
cg_builder_set_file (CgBuilder *self, const char *display_name)
{
  replace_if_given (&self->file, display_name);
}

G_GNUC_PRINTF (3, 0)
static void
add_warning (CgBuilder *self, guint64 line, const char *format, va_list arguments)
{
  g_autofree char *message = NULL;

  cg_builder_count_warnings (self, 1);
  if (self->profile->warnings.length == CG_MAX_WARNINGS)
    return;
  message = g_strdup_vprintf (format, arguments);
  cg_vector_push (&self->profile->warnings,
                  ((CgWarning){ g_strdup (self->file), line, g_utf8_make_valid (message, -1) }));
}

void
cg_builder_warn (CgBuilder *self, guint64 line, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_warning (self, line, format, arguments);
  va_end (arguments);
}

void
cg_builder_warn_of_damage (CgBuilder *self, guint64 line, const char *format, ...)
{
  va_list arguments;

  cg_builder_set_damaged (self);
  va_start (arguments, format);
  add_warning (self, line, format, arguments);
  va_end (arguments);
}

void
cg_builder_set_damaged (CgBuilder *self)
{
  self->profile->is_damaged = TRUE;
}

void
cg_builder_count_warnings (CgBuilder *self, guint64 n_warnings)
{
  self->profile->n_warnings += MIN (n_warnings, G_MAXINT64 - self->profile->n_warnings);
}

void
cg_builder_copy_warnings (CgBuilder *self, CgProfile *profile)
{
  guint n_kept;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_kept);

  for (guint i = 0; i < n_kept; i++)
    {
      cg_builder_set_file (self, warnings[i].file);
      cg_builder_warn (self, warnings[i].line, "%s", warnings[i].message);
    }
  cg_builder_count_warnings (self, cg_profile_count_warnings (profile) - n_kept);
}

gboolean
cg_builder_check_limits (CgBuilder *self, GError **error)
{
  if (!cg_limit_check (CG_LIMIT_EVENTS, self->profile->events->len, error)
      || !cg_limit_check (CG_LIMIT_PARTS, self->profile->parts->len, error)
      || !cg_limit_check (CG_LIMIT_NAME_BYTES, self->profile->symbols->text.length, error)
      || !cg_limit_check (CG_LIMIT_CONTEXTS, self->profile->contexts.length, error)
      || !cg_samples_check_limit (self->n_samples, error))
    return FALSE;
  if (!cg_block_writer_is_full (self->block_writer) && self->n_context_costs <= CG_MAX_COSTS
      && cg_symbols_count_strings (self->profile->symbols) < MAX_STRINGS)
    return TRUE;
  g_set_error_literal (error, CG_ERROR, CG_ERROR_LIMIT,
                       _ ("The profile is past the limit of a billion names or stored costs"));
  return FALSE;
}

CgProfile *
cg_builder_finish (CgBuilder *self, GError **error)
{
  cg_builder_end_part (self);
  if (!cg_builder_check_limits (self, error))
    return NULL;
  if (self->profile->events->len == 0 || self->profile->parts->len == 0)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("The profile has no events"));
      return NULL;
    }
  return g_object_ref (self->profile);
}
