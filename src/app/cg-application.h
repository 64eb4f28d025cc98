#pragma once

#include "app/cg-window.h"

#define CG_TYPE_APPLICATION (cg_application_get_type ())
G_DECLARE_FINAL_TYPE (CgApplication, cg_application, CG, APPLICATION, AdwApplication)

CgApplication *cg_application_new (void);
/* Shows @file in the window that has it, else in @preferred if that has no profile, else in a new
 * one. Lends that window. @file is NULL for an empty window, and @preferred may be NULL. */
CgWindow *cg_application_open (CgApplication *self, GFile *file, CgWindow *preferred);
