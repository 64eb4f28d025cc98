#include "app/growth/cg-series-files.h"

#include "analysis/growth/cg-growth.h"
#include "formats/cg-run-loader.h"

#include <math.h>

#define VALUE_KEY "cg-series-value"

GFile *
cg_file_dup_with_value (GFile *file, double value)
{
  g_autofree char *uri = g_file_get_uri (file);
  GFile *copy = g_file_new_for_uri (uri);

  g_object_set_data_full (G_OBJECT (copy), VALUE_KEY, g_memdup2 (&value, sizeof value), g_free);
  return copy;
}

static double
get_value (GFile *file)
{
  const double *value = g_object_get_data (G_OBJECT (file), VALUE_KEY);

  return value != NULL ? *value : NAN;
}

gboolean
cg_file_has_value (GFile *file)
{
  return g_object_get_data (G_OBJECT (file), VALUE_KEY) != NULL;
}

char *
cg_files_dup_values (GFile *const *files, guint n_files)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  GString *text;

  if (!cg_file_has_value (files[0]))
    return NULL;
  text = g_string_new (NULL);
  for (guint i = 0; i < n_files; i++)
    g_string_append_printf (text, i > 0 ? " %s" : "%s",
                            g_ascii_dtostr (digits, sizeof digits, get_value (files[i])));
  return g_string_free (text, FALSE);
}

void
cg_files_apply_values (GPtrArray *files, const char *values)
{
  g_auto (GStrv) words = g_strsplit (values, " ", 0);

  for (guint i = 0; i < files->len && words[i] != NULL; i++)
    {
      g_autoptr (GFile) plain = files->pdata[i];

      files->pdata[i] = cg_file_dup_with_value (plain, cg_growth_parse_value (words[i]));
    }
}

CgDocument *
cg_load_series (GFile *const *files, guint n_files, const CgLoadOptions *options, GError **error)
{
  g_autofree CgRunSource *sources = g_new (CgRunSource, n_files);

  for (guint i = 0; i < n_files; i++)
    sources[i] = (CgRunSource){ files[i], get_value (files[i]) };
  return cg_load_runs (sources, n_files, CG_WHOLE_RUN, options, error);
}
