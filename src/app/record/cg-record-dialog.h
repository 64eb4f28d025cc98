/* The Record dialog: first the form, then the running program's output. Closing it, or its parent,
 * kills the program. Main thread only.
 *
 * Signal: "recorded" (GFile, const CgRecipe *), just before it closes with a new document. */
#pragma once

#include "run/cg-recipe.h"

#include <adwaita.h>

#define CG_TYPE_RECORD_DIALOG (cg_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (CgRecordDialog, cg_record_dialog, CG, RECORD_DIALOG, AdwWindow)

typedef enum
{
  CG_RECORD_ASK,     /* the recipe is a proposal */
  CG_RECORD_APPROVE, /* it comes from a file: no stray key may start it */
  CG_RECORD_AT_ONCE, /* the user has run it before */
} CgRecordMode;

/* @recipe is copied, and may be NULL with CG_RECORD_ASK. The result is lent. */
CgRecordDialog *cg_record_dialog_show (GtkWindow *parent, const char *title, const CgRecipe *recipe,
                                       CgRecordMode mode);
