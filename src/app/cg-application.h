/* The running program: it gives each file a window, and offers what a crash left unsaved. Main
 * thread only. */
#pragma once

#include "app/cg-window.h"

#define CG_TYPE_APPLICATION (cg_application_get_type ())
G_DECLARE_FINAL_TYPE (CgApplication, cg_application, CG, APPLICATION, AdwApplication)

CgApplication *cg_application_new (void);
/* Shows the profile that @files make in the window that has it, else in @preferred if that has no
 * profile, else in a new one. Lends that window. No files give an empty one. @preferred may be
 * NULL. */
CgWindow *cg_application_open (CgApplication *self, GFile *const *files, guint n_files,
                               CgWindow *preferred);
/* The same with a window for each file, except that PerfSuite's reports share one. */
CgWindow *cg_application_open_each (CgApplication *self, GFile *const *files, guint n_files,
                                    CgWindow *preferred);
