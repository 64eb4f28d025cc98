#include "app/cg-application.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

int
main (int argc, char **argv)
{
  g_autoptr (CgApplication) application = NULL;

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Callgaze"));

  /* A limit on file size must not take unsaved notes with it. */
  (void) signal (SIGXFSZ, SIG_IGN);

  application = cg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
