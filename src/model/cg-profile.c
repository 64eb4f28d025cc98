#include "model/cg-profile-private.h"

#include "base/cg-property.h"

#include <math.h>

enum
{
  PROP_FORMAT = 1,
  PROP_EVENTS,
  PROP_PARTS,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (CgProfile, cg_profile, G_TYPE_OBJECT)

static void
cg_profile_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CgProfile *self = CG_PROFILE (object);

  switch (id)
    {
    case PROP_FORMAT:
      g_value_set_string (value, self->format);
      break;
    case PROP_EVENTS:
      g_value_take_object (value, cg_profile_list_events (self));
      break;
    case PROP_PARTS:
      g_value_take_object (value, cg_profile_list_parts (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cg_profile_finalize (GObject *object)
{
  CgProfile *self = CG_PROFILE (object);

  for (gsize i = 0; i < self->warnings.length; i++)
    {
      g_free (self->warnings.items[i].file);
      g_free (self->warnings.items[i].message);
    }
  cg_vector_clear (&self->warnings);
  cg_vector_clear (&self->contexts);
  g_ptr_array_unref (self->parts);
  g_hash_table_unref (self->event_ids);
  g_ptr_array_unref (self->events);
  g_clear_pointer (&self->symbols, cg_symbols_unref);
  g_free (self->format);
  g_ptr_array_unref (self->moments);
  g_clear_pointer (&self->images, g_bytes_unref);
  g_clear_object (&self->timed);
  g_clear_object (&self->context_owner);
  g_clear_object (&self->extended);
  G_OBJECT_CLASS (cg_profile_parent_class)->finalize (object);
}

static void
cg_profile_class_init (CgProfileClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = cg_profile_get_property;
  object_class->finalize = cg_profile_finalize;
  properties[PROP_FORMAT] = cg_property_string ("format");
  properties[PROP_EVENTS] = cg_property_object ("events", G_TYPE_LIST_MODEL);
  properties[PROP_PARTS] = cg_property_object ("parts", G_TYPE_LIST_MODEL);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cg_profile_init (CgProfile *self)
{
  self->has_call_counts = TRUE;
  self->start = CG_TIME_MAX;
  self->end = -CG_TIME_MAX;
  self->moments = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_moments_unref);
  self->events = g_ptr_array_new_with_free_func (g_object_unref);
  self->event_ids = g_hash_table_new (g_str_hash, g_str_equal);
  self->parts = g_ptr_array_new_with_free_func (g_object_unref);
}

const char *
cg_profile_get_format (CgProfile *self)
{
  return self->format;
}

CgSymbols *
cg_profile_get_symbols (CgProfile *self)
{
  return self->symbols;
}

gboolean
cg_profile_has_call_counts (CgProfile *self)
{
  return self->has_call_counts;
}

gboolean
cg_profile_is_damaged (CgProfile *self)
{
  return self->is_damaged;
}

gboolean
cg_profile_has_functions (CgProfile *self)
{
  for (guint part = 0; cg_symbols_count_functions (self->symbols) == 0 && part < self->parts->len;
       part++)
    if (cg_profile_get_records (self, part)->counters.length > 0)
      return FALSE;
  return TRUE;
}

gboolean
cg_profile_has_calls (CgProfile *self)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self, &n_contexts);

  for (CgId i = 0; i < n_contexts; i++)
    if (contexts[i].parent != CG_NONE && cg_context_is_call (&contexts[i]))
      return TRUE;
  for (guint part = 0; part < self->parts->len; part++)
    if (cg_profile_get_records (self, part)->callers.length > 0)
      return TRUE;
  return FALSE;
}

guint
cg_profile_count_events (CgProfile *self)
{
  return self->events->len;
}

CgEventType *
cg_profile_get_event (CgProfile *self, CgId event)
{
  return self->events->pdata[event];
}

CgId
cg_profile_find_event (CgProfile *self, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->event_ids, name)) - 1;
}

guint
cg_profile_count_parts (CgProfile *self)
{
  return self->parts->len;
}

CgPart *
cg_profile_get_part (CgProfile *self, CgId part)
{
  return self->parts->pdata[part];
}

const CgRecords *
cg_profile_get_records (CgProfile *self, CgId part)
{
  return cg_part_get_records (self->parts->pdata[part]);
}

static GListModel *
list_objects (GType type, const GPtrArray *objects)
{
  GListStore *store = g_list_store_new (type);

  g_list_store_splice (store, 0, 0, objects->pdata, objects->len);
  return G_LIST_MODEL (store);
}

GListModel *
cg_profile_list_events (CgProfile *self)
{
  return list_objects (CG_TYPE_EVENT_TYPE, self->events);
}

GListModel *
cg_profile_list_parts (CgProfile *self)
{
  return list_objects (CG_TYPE_PART, self->parts);
}

GBytes *
cg_profile_dup_default_parts (CgProfile *self)
{
  guint8 *selected = g_malloc (self->parts->len);

  for (guint i = 0; i < self->parts->len; i++)
    selected[i] = cg_part_get_selected (self->parts->pdata[i]) != FALSE;
  return g_bytes_new_take (selected, self->parts->len);
}

gboolean
cg_profile_has_times (CgProfile *self)
{
  return self->has_times;
}

gboolean
cg_profile_has_heap_logs (CgProfile *self)
{
  return self->has_heap_logs;
}

gboolean
cg_profile_has_axis (CgProfile *self)
{
  return self->has_times || self->has_heap_logs;
}

CgAxisUnit
cg_profile_get_axis_unit (CgProfile *self)
{
  return self->has_times ? CG_AXIS_NANOSECONDS : self->axis_unit;
}

double
cg_profile_get_seconds (CgProfile *self)
{
  return cg_profile_has_axis (self) && cg_profile_get_axis_unit (self) == CG_AXIS_NANOSECONDS
             ? cg_time_to_seconds (cg_profile_get_duration (self))
             : NAN;
}

CgTime
cg_profile_get_start (CgProfile *self)
{
  return self->start <= self->end ? self->start : 0;
}

CgTime
cg_profile_get_duration (CgProfile *self)
{
  return MAX (self->start <= self->end ? self->end - self->start : 0, self->heap_end);
}

guint
cg_profile_count_moments (CgProfile *self)
{
  return self->moments->len;
}

CgMoments *
cg_profile_get_moments (CgProfile *self, guint row)
{
  return self->moments->pdata[row];
}

CgProfile *
cg_profile_get_timed (CgProfile *self)
{
  return self->timed != NULL ? self->timed : self;
}

const CgContextImage *
cg_profile_get_images (CgProfile *self)
{
  return self->images != NULL ? g_bytes_get_data (self->images, NULL) : NULL;
}

static CgProfile *
get_context_owner (CgProfile *self)
{
  return self->context_owner != NULL ? self->context_owner : self;
}

const CgContext *
cg_profile_get_contexts (CgProfile *self, CgId *n_contexts)
{
  self = get_context_owner (self);
  *n_contexts = (CgId) self->contexts.length;
  return self->contexts.items;
}

const CgWarning *
cg_profile_get_warnings (CgProfile *self, guint *n_kept)
{
  self = get_context_owner (self);
  *n_kept = (guint) self->warnings.length;
  return self->warnings.items;
}

guint64
cg_profile_count_warnings (CgProfile *self)
{
  return get_context_owner (self)->n_warnings;
}

char *
cg_warning_to_string (const CgWarning *warning)
{
  GString *text = g_string_new (warning->file);

  if (warning->line != 0)
    g_string_append_printf (text, ":%" G_GUINT64_FORMAT, warning->line);
  if (text->len > 0)
    g_string_append (text, ": ");
  return g_string_free (g_string_append (text, warning->message), FALSE);
}

CgProfile *
cg_profile_get_recorded (CgProfile *self)
{
  return self->extended != NULL ? self->extended : self;
}
