#include "cli/cg-help.h"

#include <glib/gi18n.h>

#define SPELLING_WIDTH 29

struct _CgHelp
{
  GOptionContext *context;
  GString *text;
};

CgHelp *
cg_help_new (const char *operands, const char *summary)
{
  CgHelp *self = g_new (CgHelp, 1);

  self->context = g_option_context_new (operands);
  self->text = g_string_new (NULL);
  g_option_context_set_summary (self->context, summary);
  return self;
}

void
cg_help_free (CgHelp *self)
{
  g_option_context_free (self->context);
  g_string_free (self->text, TRUE);
  g_free (self);
}

static void
append_entry (GString *text, const GOptionEntry *entry)
{
  g_autoptr (GString) spelling = g_string_new (NULL);

  if (entry->short_name != '\0')
    g_string_append_printf (spelling, "-%c, ", entry->short_name);
  g_string_append_printf (spelling, "--%s", entry->long_name);
  if (entry->arg_description != NULL)
    g_string_append_printf (spelling, "=%s", _ (entry->arg_description));
  g_string_append_printf (text, "  %s%*s %s\n", spelling->str,
                          (int) MAX (SPELLING_WIDTH - g_utf8_strlen (spelling->str, -1), 0), "",
                          _ (entry->description));
}

void
cg_help_add_group (CgHelp *self, const char *heading, const GOptionEntry *entries)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    {
      GOptionEntry hidden[] = { *entry, G_OPTION_ENTRY_NULL };

      hidden->flags |= G_OPTION_FLAG_HIDDEN;
      g_option_context_add_main_entries (self->context, hidden, GETTEXT_PACKAGE);
      if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
        append_entry (list, entry);
    }
  if (list->len > 0)
    g_string_append_printf (self->text, "%s\n%s\n", heading, list->str);
}

GOptionContext *
cg_help_finish (CgHelp *self, const char *remark, const char *examples)
{
  g_auto (GStrv) lines = g_strsplit (examples, "\n", -1);

  g_string_append_printf (self->text, "%s\n\n%s", remark, _ ("Examples:"));
  for (char **line = lines; *line != NULL; line++)
    g_string_append_printf (self->text, "\n  %s %s", g_get_prgname (), *line);
  g_option_context_set_description (self->context, self->text->str);
  return self->context;
}
