#include "model/cg-execution-info.h"

#include <glib/gi18n.h>
#include <math.h>

const CgInfoFieldSpec cg_info_fields[CG_N_INFO_FIELDS] = {
  [CG_INFO_COMMAND] = { "command", N_ ("Command"), "s" },
  [CG_INFO_ANNOTATION] = { "annotation", N_ ("Annotation"), "s" },
  [CG_INFO_DATE] = { "date", N_ ("Date"), "s" },
  [CG_INFO_HOST] = { "host", N_ ("Host"), "s" },
  [CG_INFO_DOMAIN] = { "domain", N_ ("Domain"), "s" },
  [CG_INFO_USER] = { "user", N_ ("User"), "s" },
  [CG_INFO_PID] = { "pid", N_ ("Process"), "x" },
  [CG_INFO_THREAD] = { "thread", N_ ("Thread"), "x" },
  [CG_INFO_MD5] = { "md5", N_ ("MD5 of the executable"), "s" },
  [CG_INFO_WALL_SECONDS] = { "wall_seconds", N_ ("Wall time in seconds"), "d" },
  [CG_INFO_WALL_TICKS] = { "wall_ticks", N_ ("Wall time in ticks"), "x" },
  [CG_INFO_USER_SECONDS] = { "user_seconds", N_ ("User time in seconds"), "d" },
  [CG_INFO_SYSTEM_SECONDS] = { "system_seconds", N_ ("System time in seconds"), "d" },
  [CG_INFO_CLOCK_MHZ] = { "clock_mhz", N_ ("Clock rate in MHz"), "d" },
  [CG_INFO_L1_LINE] = { "l1_line_bytes", NULL, "x" },
  [CG_INFO_L2_LINE] = { "l2_line_bytes", NULL, "x" },
  [CG_INFO_L3_LINE] = { "l3_line_bytes", NULL, "x" },
  [CG_INFO_RUN] = { "run", N_ ("Run"), "s" },
  [CG_INFO_VALUE] = { "value", N_ ("Value in its series"), "d" },
};

G_DEFINE_BOXED_TYPE (CgExecutionInfo, cg_execution_info, cg_execution_info_copy,
                     cg_execution_info_free)

CgExecutionInfo *
cg_execution_info_new (void)
{
  CgExecutionInfo *self = g_new0 (CgExecutionInfo, 1);

  self->details = g_ptr_array_new_with_free_func (g_free);
  return self;
}

CgExecutionInfo *
cg_execution_info_copy (const CgExecutionInfo *self)
{
  CgExecutionInfo *copy = cg_execution_info_new ();

  for (CgInfoField field = 0; field < CG_N_INFO_FIELDS; field++)
    cg_execution_info_set (copy, field, self->fields[field]);
  for (guint i = 0; i < self->details->len; i++)
    g_ptr_array_add (copy->details, g_strdup (self->details->pdata[i]));
  return copy;
}

void
cg_execution_info_free (CgExecutionInfo *self)
{
  for (CgInfoField field = 0; field < CG_N_INFO_FIELDS; field++)
    g_clear_pointer (&self->fields[field], g_variant_unref);
  g_ptr_array_unref (self->details);
  g_free (self);
}

void
cg_execution_info_set (CgExecutionInfo *self, CgInfoField field, GVariant *value)
{
  if (value != NULL)
    g_variant_ref_sink (value);
  g_clear_pointer (&self->fields[field], g_variant_unref);
  self->fields[field] = value;
}

void
cg_execution_info_add_detail (CgExecutionInfo *self, const char *label, const char *text)
{
  g_ptr_array_add (self->details, g_utf8_make_valid (label, -1));
  g_ptr_array_add (self->details, g_utf8_make_valid (text, -1));
}

char *
cg_execution_info_dup_text (const CgExecutionInfo *self, CgInfoField field)
{
  GVariant *value = self->fields[field];

  if (value == NULL)
    return NULL;
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_STRING))
    return g_variant_dup_string (value, NULL);
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE))
    return g_strdup_printf ("%g", g_variant_get_double (value));
  return g_strdup_printf ("%" G_GINT64_FORMAT, g_variant_get_int64 (value));
}

double
cg_execution_info_get_number (const CgExecutionInfo *self, CgInfoField field)
{
  GVariant *value = self->fields[field];

  if (value == NULL)
    return NAN;
  return g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE) ? g_variant_get_double (value)
                                                             : (double) g_variant_get_int64 (value);
}

double
cg_execution_info_get_wall_seconds (const CgExecutionInfo *self)
{
  if (self->fields[CG_INFO_WALL_SECONDS] != NULL)
    return cg_execution_info_get_number (self, CG_INFO_WALL_SECONDS);
  return cg_execution_info_get_number (self, CG_INFO_WALL_TICKS)
         / (cg_execution_info_get_number (self, CG_INFO_CLOCK_MHZ) * 1e6);
}

GPtrArray *
cg_execution_info_describe (const CgExecutionInfo *self)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  const double wall_seconds = cg_execution_info_get_wall_seconds (self);

  for (CgInfoField field = 0; field < CG_N_INFO_FIELDS; field++)
    {
      char *text =
          cg_info_fields[field].label != NULL ? cg_execution_info_dup_text (self, field) : NULL;

      if (field == CG_INFO_WALL_SECONDS && text == NULL && isfinite (wall_seconds))
        text = g_strdup_printf (_ ("%g, from the ticks"), wall_seconds);
      if (text == NULL)
        continue;
      g_ptr_array_add (texts, g_strdup (_ (cg_info_fields[field].label)));
      g_ptr_array_add (texts, field == CG_INFO_DATE ? g_strdelimit (text, "T", ' ') : text);
    }
  for (guint i = 0; i < self->details->len; i++)
    g_ptr_array_add (texts, g_strdup (self->details->pdata[i]));
  return texts;
}
