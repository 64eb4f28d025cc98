#include "cli/cg-command.h"

#include "analysis/compare/cg-common-figures.h"
#include "base/cg-error.h"
#include "base/cg-text.h"
#include "formats/cg-loader.h"
#include "formats/io/cg-output.h"

#include <glib/gi18n.h>
#include <stdio.h>

void
cg_command_clear (CgCommand *self)
{
  g_strfreev (self->files);
  g_free (self->output);
  g_strfreev (self->binaries);
  g_strfreev (self->definitions);
  g_strfreev (self->mappings);
  g_free (self->base);
  g_strfreev (self->base_parts);
  g_clear_object (&self->base_profile);
  g_clear_object (&self->profile);
  g_free (self->saved_view);
  g_free (self->event);
  g_free (self->function);
  g_free (self->search);
  g_strfreev (self->parts);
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

gboolean
cg_command_parse (CgCommand *self, int argc, char **argv, const char *summary,
                  const GOptionEntry *entries, GError **error)
{
  /* Names are taken as file names are: as bytes, which works in any locale. */
  const GOptionEntry figure_entries[] = {
    { "event", 'e', 0, G_OPTION_ARG_FILENAME, &self->event,
      N_ ("Show this event instead of the first"), N_ ("NAME") },
    { "part", 'p', 0, G_OPTION_ARG_STRING_ARRAY, &self->parts,
      N_ ("Count only this part, from 1; may be repeated"), "N" },
    { "saved-view", 0, 0, G_OPTION_ARG_FILENAME, &self->saved_view,
      N_ ("Start from a document’s saved view"), N_ ("NAME") },
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &self->function,
      N_ ("Annotate this function, or start the graph or tree at it"), N_ ("NAME[@FILE]") },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &self->search,
      N_ ("List or highlight only the functions that match"), N_ ("WORDS") },
    { "focus", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->filters[CG_FILTER_FOCUS],
      N_ ("Keep only what runs under this function"), N_ ("NAME[@FILE]") },
    { "fold", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->filters[CG_FILTER_FOLD],
      N_ ("Count this function as part of its callers"), N_ ("NAME[@FILE]") },
    { "fold-library", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->filters[CG_FILTER_FOLD_LIBRARY],
      N_ ("Fold every function of this library"), N_ ("FILE") },
    { "only-library", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->filters[CG_FILTER_ONLY_LIBRARY],
      N_ ("Fold every function outside this library"), N_ ("FILE") },
    { "collapse-recursion", 0, 0, G_OPTION_ARG_NONE, &self->collapse_recursion,
      N_ ("Count recursive calls as part of the first"), NULL },
    { "base", 0, 0, G_OPTION_ARG_FILENAME, &self->base, N_ ("Compare with this earlier profile"),
      N_ ("FILE") },
    { "base-part", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->base_parts,
      N_ ("Compare with this part, of the base or else of the profile itself"), "N" },
    { "shares", 0, 0, G_OPTION_ARG_NONE, &self->by_share, N_ ("Compare shares of the totals"),
      NULL },
    { "inclusive", 0, 0, G_OPTION_ARG_NONE, &self->lists_inclusive,
      N_ ("List a comparison by inclusive cost"), NULL },
    { "as-written", 0, 0, G_OPTION_ARG_NONE, &self->as_written,
      N_ ("Keep Callgrind’s f'2 and f'g apart"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry file_entries[] = {
    { "define", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->definitions,
      N_ ("Add a derived event; may be repeated"), N_ ("NAME=FORMULA") },
    { "binary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->binaries,
      N_ ("Look here for the programs whose addresses need names"), N_ ("PATH") },
    { "map-path", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->mappings,
      N_ ("Look for the files that were recorded under OLD in NEW"), N_ ("OLD=NEW") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, N_ ("FILE…") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, _ ("Several files, or a folder of them, are the parts "
                                                "of one profile. “-” is standard input."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_option_context_add_main_entries (context, figure_entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, file_entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  for (const GOptionEntry *entry = figure_entries; entry->long_name != NULL; entry++)
    self->chooses_figures |= entry->arg == G_OPTION_ARG_NONE
                                 ? *(gboolean *) entry->arg_data
                                 : *(gpointer *) entry->arg_data != NULL;
  for (char **mapping = self->mappings; mapping != NULL && *mapping != NULL; mapping++)
    if (strchr (*mapping, '=') == NULL)
      return cg_command_fail (error, _ ("--map-path takes OLD=NEW"));
  return self->files != NULL || cg_command_fail (error, _ ("No file was given"));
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
  CgDocument *document;
  GError *error;
} Loading;

static gpointer
load (gpointer data)
{
  Loading *self = data;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (unref_file);
  g_autofree char *name = NULL;

  for (char *const *path = self->paths; *path != NULL; path++)
    g_ptr_array_add (files, g_str_equal (*path, "-") ? NULL : g_file_new_for_path (*path));
  self->document = cg_load (
      (GFile *const *) files->pdata, files->len,
      &(CgLoadOptions){ .binaries = (const char *const *) self->command->binaries }, &self->error);
  if (self->document != NULL && self->document->profile == NULL)
    g_set_error_literal (&self->error, CG_ERROR, CG_ERROR_DAMAGED, self->document->damage);
  if (files->len == 1)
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
  Loading own = { .command = self, .paths = self->files };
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
  return is_loaded && cg_command_define_events (self, error);
}

CgOrigin
cg_command_get_origin (const CgCommand *self)
{
  CgOrigin origin = cg_document_get_origin (self->document);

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
cg_command_write_output (const CgCommand *self, GBytes *content, gboolean is_document,
                         GError **error)
{
  g_autoptr (GFile) output = g_file_new_for_path (self->output);
  g_autoptr (GFile) base = self->base != NULL ? g_file_new_for_path (self->base) : NULL;

  for (char **path = self->files; *path != NULL && !(is_document && self->document->is_own_format);
       path++)
    {
      g_autoptr (GFile) input = g_file_new_for_path (*path);

      if (cg_files_are_same (input, output))
        return cg_command_fail (error, _ ("The output would replace the input “%s”"), *path);
    }
  if (cg_files_are_same (base, output))
    return cg_command_fail (error, _ ("The output would replace the input “%s”"), self->base);
  if (cg_output_replace (output, content, error))
    return TRUE;
  g_prefix_error (error, "%s: ", self->output);
  return FALSE;
}
