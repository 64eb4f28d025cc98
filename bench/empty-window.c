/* The least that a libadwaita program can do: a window of Callgaze's size with a header bar.
 *
 * usage: empty-window TITLE
 */

#include <adwaita.h>

static void
activate (GtkApplication *application, const char *title)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  gtk_window_present (g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application,
                                    "title", title, "default-width", 1400, "default-height", 900,
                                    "content", content, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application =
      adw_application_new ("org.callgaze.EmptyWindow", G_APPLICATION_DEFAULT_FLAGS);

  g_return_val_if_fail (argc == 2, 2);
  g_signal_connect (application, "activate", G_CALLBACK (activate), argv[1]);
  return g_application_run (G_APPLICATION (application), 1, argv);
}
