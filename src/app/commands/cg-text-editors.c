#include "app/commands/cg-text-editors.h"

#include "base/cg-text.h"

#include <gio/gdesktopappinfo.h>
#include <glib/gi18n.h>

typedef struct
{
  const char *before;   /* what goes before the file; with `is_apart`, the line follows at once */
  gboolean is_apart;    /* otherwise the file becomes FILE:LINE */
  const char *programs; /* or their Flatpak ids, between spaces */
} Syntax;

static const Syntax syntaxes[] = {
  { "+", TRUE,
    " gnome-text-editor org.gnome.TextEditor gedit org.gnome.gedit pluma xed geany org.geany.Geany "
    "emacs emacsclient org.gnu.emacs vi vim gvim org.vim.Vim nvim io.neovim.nvim nano micro kak hx "
    "featherpad " },
  { "--line ", TRUE,
    " kate org.kde.kate kwrite org.kde.kwrite mousepad org.xfce.mousepad idea idea.sh clion "
    "clion.sh pycharm pycharm.sh goland goland.sh rustrover phpstorm webstorm " },
  { "--goto", FALSE,
    " code code-oss code-insiders codium cursor com.visualstudio.code com.vscodium.codium " },
  { "", FALSE, " subl sublime_text zed zeditor dev.zed.Zed qtcreator kdevelop helix " },
};

/* Any word may be the editor's, as it may come after "env" or "flatpak run". */
static const Syntax *
find_syntax (GStrv words)
{
  for (; *words != NULL; words++)
    {
      g_autofree char *name = g_strconcat (" ", cg_text_get_basename (*words), " ", NULL);

      for (gsize i = 0; i < G_N_ELEMENTS (syntaxes) && name[1] != ' '; i++)
        if (strstr (syntaxes[i].programs, name) != NULL)
          return &syntaxes[i];
    }
  return NULL;
}

static gboolean
stands_for_files (const char *word)
{
  return word[0] == '%' && word[1] != '\0' && strchr ("fFuU", word[1]) != NULL && word[2] == '\0';
}

/* Returns a desktop entry's command line with the line in it. The path never goes into that text:
 * GIO puts it in place of %f. */
static char *
add_line (GStrv words, const Syntax *syntax, guint32 line)
{
  GString *command = g_string_new (NULL);
  g_autofree char *option =
      syntax->is_apart ? g_strdup_printf ("%s%u", syntax->before, line) : g_strdup (syntax->before);

  for (; *words != NULL; words++)
    {
      g_autofree char *quoted = g_shell_quote (*words);

      /* Flatpak's marks around the files, and "--", would turn the option into a file. */
      if (!stands_for_files (*words) && !g_str_has_prefix (*words, "@@")
          && !g_str_equal (*words, "--") && **words != '%')
        g_string_append_printf (command, "%s ", quoted);
    }
  g_string_append_printf (command, "%s %%f", option);
  return g_string_free (command, FALSE);
}

/* The editor's own entry with another command, so that it still gets its terminal if it needs one.
 */
static GAppInfo *
derive_editor (GAppInfo *editor, const char *command)
{
  g_autoptr (GKeyFile) entry = g_key_file_new ();
  const char *group = G_KEY_FILE_DESKTOP_GROUP;

  g_key_file_set_string (entry, group, G_KEY_FILE_DESKTOP_KEY_TYPE, "Application");
  g_key_file_set_string (entry, group, G_KEY_FILE_DESKTOP_KEY_NAME, g_app_info_get_name (editor));
  g_key_file_set_string (entry, group, G_KEY_FILE_DESKTOP_KEY_EXEC, command);
  g_key_file_set_boolean (entry, group, G_KEY_FILE_DESKTOP_KEY_TERMINAL,
                          g_desktop_app_info_get_boolean (G_DESKTOP_APP_INFO (editor),
                                                          G_KEY_FILE_DESKTOP_KEY_TERMINAL));
  return G_APP_INFO (g_desktop_app_info_new_from_keyfile (entry));
}

gboolean
cg_text_editor_launch (const char *path, guint32 line, GAppLaunchContext *context, GError **error)
{
  g_autoptr (GAppInfo) editor = g_app_info_get_default_for_type ("text/plain", FALSE);
  g_autoptr (GAppInfo) at_line = NULL;
  g_autofree char *argument = NULL;
  g_autoptr (GFile) file = NULL;
  g_auto (GStrv) words = NULL;
  const Syntax *syntax = NULL;

  if (editor == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("No application is set up to open plain text."));
      return FALSE;
    }
  if (line > 0 && g_app_info_get_commandline (editor) != NULL
      && g_shell_parse_argv (g_app_info_get_commandline (editor), NULL, &words, NULL))
    syntax = find_syntax (words);
  if (syntax != NULL)
    {
      g_autofree char *command = add_line (words, syntax, line);

      at_line = derive_editor (editor, command);
    }
  argument = at_line != NULL && !syntax->is_apart ? g_strdup_printf ("%s:%u", path, line)
                                                  : g_strdup (path);
  file = g_file_new_for_path (argument);
  return g_app_info_launch (at_line != NULL ? at_line : editor, &(GList){ .data = file }, context,
                            error);
}
