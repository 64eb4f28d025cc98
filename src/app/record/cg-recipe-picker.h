/* A popover that offers the recent commands and the user's running processes, with a search. Main
 * thread only.
 *
 * Signal: "picked" (const CgRecipe *), which is lent. */
#pragma once

#include <gtk/gtk.h>

#define CG_TYPE_RECIPE_PICKER (cg_recipe_picker_get_type ())
G_DECLARE_FINAL_TYPE (CgRecipePicker, cg_recipe_picker, CG, RECIPE_PICKER, GtkPopover)

CgRecipePicker *cg_recipe_picker_new (gboolean offers_processes);
