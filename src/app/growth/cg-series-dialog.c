#include "app/growth/cg-series-dialog.h"

#include "analysis/growth/cg-growth.h"
#include "app/cg-file-window.h"
#include "app/cg-widgets.h"
#include "app/growth/cg-series-files.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LIST_HEIGHT 300

/* Belongs to the alert. */
typedef struct
{
  CgFileWindow *window;
  CgAlert *alert;
  GPtrArray *files;
  GPtrArray *entries;
} Dialog;

static void
free_dialog (gpointer data)
{
  g_autofree Dialog *self = data;

  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->entries);
}

/* The first number in its name that is not the same in all: 2000 in "v2-2000.out". */
static char *
propose_value (const GPtrArray *names, guint position)
{
  const char *name = names->pdata[position];
  gsize start = strlen (name);

  for (guint other = 0; other < names->len; other++)
    for (gsize i = 0; i < start; i++)
      if (name[i] != ((const char *) names->pdata[other])[i])
        start = i;
  while (start > 0 && g_ascii_isdigit (name[start - 1]))
    start--;
  start += strcspn (name + start, "0123456789");
  return g_strndup (name + start, strspn (name + start, "0123456789"));
}

static double
get_value (const Dialog *self, guint position)
{
  return cg_growth_parse_value (gtk_editable_get_text (self->entries->pdata[position]));
}

static void
check (Dialog *self)
{
  gboolean are_valid = TRUE, differ = FALSE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const gboolean is_valid = !isnan (get_value (self, i));

      (is_valid || *gtk_editable_get_text (self->entries->pdata[i]) == '\0'
           ? gtk_widget_remove_css_class
           : gtk_widget_add_css_class) (self->entries->pdata[i], "error");
      are_valid &= is_valid;
      differ |= get_value (self, i) != get_value (self, 0);
    }
  cg_alert_set_response_enabled (self->alert, "open", are_valid && differ);
}

static void
on_response (Dialog *self, const char *response)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  if (!g_str_equal (response, "open"))
    return;
  for (guint i = 0; i < self->files->len; i++)
    g_ptr_array_add (files, cg_file_dup_with_value (self->files->pdata[i], get_value (self, i)));
  cg_file_window_open_files (self->window, (GFile *const *) files->pdata, files->len);
}

static GtkWidget *
create_list (Dialog *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);

  for (guint i = 0; i < self->files->len; i++)
    g_ptr_array_add (names, cg_file_dup_display_name (self->files->pdata[i]));
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *value = propose_value (names, i);
      GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", value, "width-chars", 9,
                                       "max-width-chars", 9, "xalign", 1.0, "input-purpose",
                                       GTK_INPUT_PURPOSE_NUMBER, "activates-default", TRUE, NULL);

      cg_control_set_name (entry, names->pdata[i]);
      g_signal_connect_swapped (entry, "changed", G_CALLBACK (check), self);
      g_ptr_array_add (self->entries, entry);
      gtk_grid_attach (grid,
                       g_object_new (GTK_TYPE_LABEL, "label", names->pdata[i], "xalign", 0.0,
                                     "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL),
                       0, (int) i, 1, 1);
      gtk_grid_attach (grid, entry, 1, (int) i, 1, 1);
    }
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       MAX_LIST_HEIGHT, NULL);
}

void
cg_series_dialog_show (GtkWindow *window, GFile *const *files, guint n_files)
{
  Dialog *self;

  if (n_files < 2)
    {
      cg_show_error (GTK_WIDGET (window), _ ("A Series Needs Several Files"),
                     _ ("Choose a profile for each input size or thread count, holding Ctrl to "
                        "select several."));
      return;
    }
  self = g_new (Dialog, 1);
  *self = (Dialog){ CG_FILE_WINDOW (window),
                    cg_alert_new (_ ("Open a Series"),
                                  _ ("Give each run its value, such as the size of its input or "
                                     "its number of threads. At least two must differ.")),
                    g_ptr_array_new_with_free_func (g_object_unref), g_ptr_array_new () };
  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (self->files, g_object_ref (files[i]));
  g_object_set_data_full (G_OBJECT (self->alert), "series", self, free_dialog);
  cg_alert_set_extra_child (self->alert, create_list (self));
  cg_alert_add_response (self->alert, "close", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  cg_alert_add_response (self->alert, "open", _ ("_Open"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_swapped (self->alert, "response", G_CALLBACK (on_response), self);
  check (self);
  cg_alert_present (self->alert, window);
}
