#include "cli/cg-command.h"

#include "analysis/compare/cg-common-figures.h"
#include "base/cg-error.h"
#include "base/cg-text.h"
#include "formats/cg-run-loader.h"
#include "formats/cg-safe-write.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

void
cg_command_clear (CgCommand *self)
{
  g_strfreev (self->files);
  g_free (self->values);
  g_free (self->output);
  g_strfreev (self->binaries);
  g_strfreev (self->definitions);
  g_strfreev (self->mappings);
  g_free (self->base);
  g_strfreev (self->base_parts);
  g_free (self->saved_view);
  g_free (self->event);
  g_free (self->function);
  g_free (self->search);
  g_strfreev (self->parts);
  g_free (self->from);
  g_free (self->to);
  g_free (self->base_from);
  g_free (self->base_to);
  g_strfreev (self->mine);
  g_strfreev (self->not_mine);
  for (gsize i = 0; i < G_N_ELEMENTS (self->filters); i++)
    g_strfreev (self->filters[i]);
  g_clear_pointer (&self->document, cg_document_unref);
}

gboolean
cg_command_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

void
cg_command_warn_idle (gboolean is_given, const char *option, const char *when)
{
  if (is_given)
    /* Translators: an option, and a phrase such as "without --tree" */
    g_printerr (_ ("callgaze-cli: warning: %s has no effect %s\n"), option, when);
}

gboolean
cg_command_choose (const char *option, const char *value, const char *const *names, int *choice,
                   GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) names);

  if (value == NULL)
    return TRUE;
  *choice = cg_names_find (names, value);
  return *choice >= 0 || cg_command_fail (error, _ ("%s takes one of: %s"), option, list);
}

void
cg_command_flush (GString *text)
{
  /* main() checks the stream for errors once, at the end. */
  (void) fwrite (text->str, 1, text->len, stdout);
  g_string_truncate (text, 0);
}

static void
print_warnings (CgProfile *profile)
{
  guint n_kept;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_kept);
  const gulong n_more = cg_profile_count_warnings (profile) - n_kept;

  for (guint i = 0; i < n_kept; i++)
    {
      g_autofree char *warning = cg_warning_to_string (&warnings[i]);
      g_autofree char *text = cg_text_for_bytes (warning);

      g_printerr ("%s\n", text);
    }
  if (n_more > 0)
    g_printerr (ngettext ("and %'lu more warning\n", "and %'lu more warnings\n", n_more), n_more);
}

static void
unref_file (gpointer file)
{
  if (file != NULL)
    g_object_unref (file);
}

typedef struct
{
  const CgCommand *command;
  char *const *paths;
  const double *values;
  CgDocument *document;
  GError *error;
} Loading;

static CgDocument *
load_runs (const CgCommand *command, const GPtrArray *files, const double *values,
           const CgLoadOptions *options, GError **error)
{
  g_autofree CgRunSource *sources = g_new (CgRunSource, files->len);
  CgRange range = CG_WHOLE_RUN;

  for (guint i = 0; i < files->len; i++)
    {
      sources[i] = (CgRunSource){ files->pdata[i], values != NULL ? values[i] : NAN };
      if (sources[i].file == NULL)
        {
          cg_command_fail (error,
                           _ ("Runs are read from files and folders, not from standard input"));
          return NULL;
        }
    }
  return cg_command_read_range (command, &range, error)
             ? cg_load_runs (sources, files->len, range, options, error)
             : NULL;
}

static gpointer
load (gpointer data)
{
  Loading *self = data;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (unref_file);
  const CgLoadOptions options = { .binaries = (const char *const *) self->command->binaries,
                                  .may_download = self->command->may_download };
  g_autofree char *name = NULL;

  for (char *const *path = self->paths; *path != NULL; path++)
    g_ptr_array_add (files, g_str_equal (*path, "-") ? NULL : g_file_new_for_path (*path));
  self->document =
      self->command->as_runs
          ? load_runs (self->command, files, self->values, &options, &self->error)
          : cg_load ((GFile *const *) files->pdata, files->len, &options, &self->error);
  if (self->document != NULL && self->document->profile == NULL)
    g_set_error_literal (&self->error, CG_ERROR, CG_ERROR_DAMAGED, self->document->damage);
  if (files->len == 1 && !self->command->as_runs)
    g_prefix_error (&self->error, "%s: ", name = cg_file_dup_display_name (files->pdata[0]));
  return NULL;
}

static gboolean
take_base (CgCommand *self, const Loading *base, GError **error)
{
  g_autofree char *name = g_path_get_basename (self->base);

  if (base->error != NULL)
    {
      g_propagate_error (error, g_error_copy (base->error));
      return FALSE;
    }
  print_warnings (base->document->profile);
  cg_document_set_base (self->document, base->document, name);
  return cg_check_comparable (self->document->profile, base->document->profile, error);
}

gboolean
cg_command_load (CgCommand *self, GError **error)
{
  Loading own = { .command = self, .paths = self->files, .values = self->values };
  Loading base = { .command = self, .paths = (char *const[]){ self->base, NULL } };
  GThread *thread = self->base != NULL ? g_thread_new ("base", load, &base) : NULL;
  gboolean is_loaded;

  load (&own);
  if (thread != NULL)
    g_thread_join (thread);
  self->document = own.document;
  is_loaded = own.error == NULL;
  if (is_loaded)
    print_warnings (self->document->profile);
  else
    g_propagate_error (error, own.error);
  is_loaded = is_loaded && (thread == NULL || take_base (self, &base, error));
  g_clear_pointer (&base.document, cg_document_unref);
  g_clear_error (&base.error);
  return is_loaded && cg_command_add_definitions (self, error);
}

CgOrigin
cg_command_get_origin (const CgCommand *self, const CgDocument *document)
{
  CgOrigin origin = cg_document_get_origin (document);

  origin.mappings = (const char *const *) self->mappings;
  return origin;
}

gboolean
cg_command_check_output (const CgCommand *self, const char *const *suffixes, int *format,
                         GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) suffixes);

  *format = self->output != NULL ? cg_names_find_suffix (suffixes, self->output) : -1;
  return *format >= 0
         || cg_command_fail (error, _ ("--output takes a file that ends in one of: %s"), list);
}

gboolean
cg_command_write_output (const CgCommand *self, GBytes *content, const CgDocument *written,
                         GError **error)
{
  g_autoptr (GFile) output = g_file_new_for_path (self->output);
  g_autoptr (GFile) own_file = self->document->is_own_format && !g_str_equal (self->files[0], "-")
                                   ? g_file_new_for_path (self->files[0])
                                   : NULL;
  const CgWrite write = { .document = written != NULL ? written : self->document,
                          .is_document = written != NULL,
                          .own_file = own_file };
  g_autoptr (GError) refusal = NULL;
  g_autofree char *remark = NULL;

  if (!cg_safe_write_check (output, &write, &refusal))
    return cg_command_fail (error, "%s", refusal->message);
  if (!cg_safe_write (output, content, &write, &remark, error))
    {
      g_prefix_error (error, "%s: ", self->output);
      return FALSE;
    }
  if (remark != NULL)
    {
      g_autofree char *text = cg_text_for_bytes (remark);

      g_printerr ("%s\n", text);
    }
  return TRUE;
}
