#include "model/cg-part.h"

#include "base/cg-property.h"

struct _CgPart
{
  GObject parent_instance;
  char *label;
  char *process; /* may be NULL */
  gboolean selected;
  CgExecutionInfo *info;
  CgRecords records;
};

enum
{
  PROP_LABEL = 1,
  PROP_SELECTED,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (CgPart, cg_part, G_TYPE_OBJECT)

CgId
cg_records_find_column (const CgRecords *self, CgId event)
{
  for (CgId column = 0; column < self->columns.length; column++)
    if (self->columns.items[column] == event)
      return column;
  return CG_NONE;
}

CgCost
cg_records_sum_blocks (const CgRecords *self, CgId column)
{
  CgCost sum = 0;

  for (gsize row = 0; row < self->block_functions.length; row++)
    sum = cg_cost_add (sum, cg_records_get_block_cost (self, row, column));
  return sum;
}

gsize
cg_records_get_block_end (const CgRecords *self, gsize row)
{
  return row + 1 < self->block_functions.length
             ? (gsize) cg_narrow_get (&self->block_starts, row + 1)
             : self->positions.length;
}

void
cg_records_clear_graph (CgRecords *self)
{
  cg_vector_clear (&self->block_functions);
  cg_narrow_clear (&self->block_costs);
  cg_narrow_clear (&self->block_starts);
  cg_vector_clear (&self->positions);
  cg_vector_clear (&self->callers);
  cg_vector_clear (&self->callees);
  cg_narrow_clear (&self->call_counts);
  cg_narrow_clear (&self->call_costs);
}

void
cg_records_clear_contexts (CgRecords *self)
{
  cg_vector_clear (&self->contexts);
  cg_vector_clear (&self->context_counts);
  cg_vector_clear (&self->context_costs);
}

void
cg_records_state_inclusive (CgRecords *self, CgId function, const CgCost *costs)
{
  cg_vector_push (&self->stated_functions, function);
  for (gsize i = 0; i < self->columns.length; i++)
    cg_vector_push (&self->stated_costs, costs[i]);
}

static void
cg_part_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CgPart *self = CG_PART (object);

  switch (id)
    {
    case PROP_LABEL:
      g_value_set_string (value, self->label);
      break;
    case PROP_SELECTED:
      g_value_set_boolean (value, self->selected);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cg_part_finalize (GObject *object)
{
  CgPart *self = CG_PART (object);
  CgRecords *records = &self->records;

  for (gsize i = 0; i < records->series.length; i++)
    cg_series_unref (records->series.items[i]);
  cg_vector_clear (&records->series);
  g_clear_pointer (&records->heap_log, cg_heap_log_unref);
  g_free (self->process);
  g_free (self->label);
  cg_execution_info_free (self->info);
  cg_vector_clear (&records->columns);
  cg_records_clear_graph (records);
  cg_vector_clear (&records->stated_functions);
  cg_vector_clear (&records->stated_costs);
  cg_vector_clear (&records->counters);
  cg_records_clear_contexts (records);
  G_OBJECT_CLASS (cg_part_parent_class)->finalize (object);
}

static void
cg_part_class_init (CgPartClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = cg_part_get_property;
  object_class->finalize = cg_part_finalize;
  properties[PROP_LABEL] = cg_property_string ("label");
  properties[PROP_SELECTED] = cg_property_boolean ("selected");
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cg_part_init (CgPart *self)
{
  self->label = g_strdup ("");
  self->selected = TRUE;
  self->info = cg_execution_info_new ();
}

CgPart *
cg_part_new (void)
{
  return g_object_new (CG_TYPE_PART, NULL);
}

const char *
cg_part_get_label (CgPart *self)
{
  return self->label;
}

const char *
cg_part_get_process (CgPart *self)
{
  return self->process != NULL ? self->process : "";
}

gboolean
cg_part_get_selected (CgPart *self)
{
  return self->selected;
}

CgExecutionInfo *
cg_part_get_info (CgPart *self)
{
  return self->info;
}

CgRecords *
cg_part_get_records (CgPart *self)
{
  return &self->records;
}

void
cg_part_set_label (CgPart *self, const char *label)
{
  char *valid = g_utf8_make_valid (label, -1);

  g_free (self->label);
  self->label = valid;
}

void
cg_part_set_process (CgPart *self, const char *process)
{
  char *valid = *process != '\0' ? g_utf8_make_valid (process, -1) : NULL;

  g_free (self->process);
  self->process = valid;
}

void
cg_part_describe_like (CgPart *self, CgPart *other)
{
  cg_part_set_label (self, other->label);
  cg_part_set_process (self, cg_part_get_process (other));
  cg_part_set_selected (self, other->selected);
  cg_part_take_info (self, cg_execution_info_copy (other->info));
}

void
cg_part_share_series (CgPart *self, CgPart *other)
{
  for (gsize i = 0; i < other->records.series.length; i++)
    cg_vector_push (&self->records.series, cg_series_ref (other->records.series.items[i]));
  if (other->records.heap_log != NULL)
    self->records.heap_log = cg_heap_log_ref (other->records.heap_log);
}

void
cg_part_set_selected (CgPart *self, gboolean selected)
{
  self->selected = selected;
}

void
cg_part_take_info (CgPart *self, CgExecutionInfo *info)
{
  cg_execution_info_free (self->info);
  self->info = info;
}

gboolean
cg_records_need_graph (const CgRecords *self, gboolean as_written)
{
  return self->block_functions.length > 0 && (as_written || self->contexts.length == 0);
}
