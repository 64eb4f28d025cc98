#include "model/cg-runs.h"

static const char *
get_run_name (CgProfile *profile, CgId part)
{
  GVariant *name = cg_part_get_info (cg_profile_get_part (profile, part))->fields[CG_INFO_RUN];

  return name != NULL ? g_variant_get_string (name, NULL) : "";
}

gboolean
cg_profile_has_runs (CgProfile *profile)
{
  return cg_profile_count_parts (profile) > 0 && *get_run_name (profile, 0) != '\0';
}

guint
cg_profile_count_runs (CgProfile *profile, GBytes *selection)
{
  const guint8 *selected = selection != NULL ? g_bytes_get_data (selection, NULL) : NULL;
  const char *last = NULL;
  guint n_runs = 0;

  if (!cg_profile_has_runs (profile))
    return 1;
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (selected == NULL || selected[part])
      {
        n_runs += g_strcmp0 (last, get_run_name (profile, part)) != 0;
        last = get_run_name (profile, part);
      }
  return MAX (n_runs, 1);
}

CgRuns *
cg_runs_new (CgProfile *profile, GBytes *selection)
{
  CgRuns *self = g_new0 (CgRuns, 1);
  const guint8 *selected;

  self->profile = g_object_ref (profile);
  self->selection =
      selection != NULL ? g_bytes_ref (selection) : cg_profile_dup_default_parts (profile);
  selected = g_bytes_get_data (self->selection, NULL);
  for (CgId first = 0, end; first < cg_profile_count_parts (profile); first = end)
    {
      const CgExecutionInfo *info = cg_part_get_info (cg_profile_get_part (profile, first));
      const char *name = get_run_name (profile, first);
      gboolean is_selected = FALSE;

      for (end = first; end < cg_profile_count_parts (profile)
                        && g_str_equal (get_run_name (profile, end), name);
           end++)
        is_selected |= selected[end];
      if (is_selected)
        cg_vector_push (&self->list,
                        ((CgRun){ name, cg_execution_info_get_number (info, CG_INFO_VALUE), first,
                                  end - first }));
    }
  return self;
}

GBytes *
cg_runs_dup_selection (const CgRuns *self, gsize position)
{
  const CgRun *run = &self->list.items[position];
  gsize n_parts;
  const guint8 *selected = g_bytes_get_data (self->selection, &n_parts);
  guint8 *own = g_new0 (guint8, n_parts);

  memcpy (own + run->first_part, selected + run->first_part, run->n_parts);
  return g_bytes_new_take (own, n_parts);
}

void
cg_runs_free (CgRuns *self)
{
  cg_vector_clear (&self->list);
  g_bytes_unref (self->selection);
  g_object_unref (self->profile);
  g_free (self);
}
