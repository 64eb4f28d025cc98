#include "cli/cg-command.h"

#include "formats/cg-loader.h"
#include "model/cg-text.h"

#include <glib/gi18n.h>
#include <stdio.h>

void
cg_command_clear (CgCommand *self)
{
  g_strfreev (self->files);
  g_free (self->event);
  g_strfreev (self->parts);
  g_clear_object (&self->profile);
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
                  const GOptionEntry *entries, gboolean shows_figures, GError **error)
{
  /* Names are taken as file names are: as bytes, which works in any locale. */
  const GOptionEntry figure_entries[] = {
    { "event", 'e', 0, G_OPTION_ARG_FILENAME, &self->event,
      N_ ("Show this event instead of the first"), N_ ("NAME") },
    { "part", 'p', 0, G_OPTION_ARG_STRING_ARRAY, &self->parts,
      N_ ("Count only this part, from 1; may be repeated"), "N" },
    { "as-written", 0, 0, G_OPTION_ARG_NONE, &self->as_written,
      N_ ("Keep Callgrind’s f'2 and f'g apart"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry file_entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, N_ ("FILE…") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context, summary);
  g_option_context_set_description (
      context, _ ("Several files are the parts of one profile. “-” is standard input."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (shows_figures)
    g_option_context_add_main_entries (context, figure_entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, file_entries, GETTEXT_PACKAGE);
  return g_option_context_parse (context, &argc, &argv, error)
         && (self->files != NULL || cg_command_fail (error, _ ("No file was given")));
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

gboolean
cg_command_load (CgCommand *self, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (unref_file);

  for (char **path = self->files; *path != NULL; path++)
    g_ptr_array_add (files, g_str_equal (*path, "-") ? NULL : g_file_new_for_path (*path));
  self->profile = cg_load_profile ((GFile *const *) files->pdata, files->len, NULL, error);
  if (self->profile == NULL)
    {
      g_autofree char *name = cg_file_dup_display_name (files->pdata[0]);

      if (files->len == 1)
        g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  print_warnings (self->profile);
  return TRUE;
}

static gboolean
choose_event (const CgCommand *self, CgViewState *state, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *name = g_utf8_make_valid (self->event, -1);

  cg_set_string (&state->event, name);
  if (cg_profile_find_event (self->profile, name) != CG_NONE)
    return TRUE;
  for (CgId event = 0; event < cg_profile_count_events (self->profile); event++)
    g_string_append_printf (names, " %s",
                            cg_event_type_get_name (cg_profile_get_event (self->profile, event)));
  return cg_command_fail (error, _ ("The profile has no event “%s”. It has:%s"), name, names->str);
}

static gboolean
choose_parts (const CgCommand *self, CgViewState *state, GError **error)
{
  const guint n_parts = cg_profile_count_parts (self->profile);
  guint8 *selected = g_new0 (guint8, n_parts);

  g_bytes_unref (state->parts);
  state->parts = g_bytes_new_take (selected, n_parts);
  for (char **part = self->parts; *part != NULL; part++)
    {
      guint64 number;

      if (!g_ascii_string_to_unsigned (*part, 10, 1, n_parts, &number, NULL))
        return cg_command_fail (error, _ ("The profile has no part “%s”. Its parts are 1 to %u."),
                                *part, n_parts);
      selected[number - 1] = TRUE;
    }
  return TRUE;
}

CgAnalysis *
cg_command_analyse (const CgCommand *self, CgViewState *state, GError **error)
{
  state->as_written |= self->as_written;
  if ((self->event != NULL && !choose_event (self, state, error))
      || (self->parts != NULL && !choose_parts (self, state, error)))
    return NULL;
  return cg_analysis_new (self->profile, state, NULL, NULL, error);
}
