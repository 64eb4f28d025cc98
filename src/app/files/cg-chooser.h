/* Asks for files with the desktop's own chooser, one at a time for each window. Main thread only.
 */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title;
  GFile *beside;    /* it starts in this file's folder; may be NULL */
  const char *name; /* proposed for a new file; NULL to open one */
  /* Gets @data, and NULL if the user declined. It is not called once the parent has gone. */
  void (*done) (gpointer data, GFile *file);
  gpointer data;
  /* The label and the state of a check box. Both are NULL for none. */
  const char *option;
  gboolean *is_chosen;
} CgChoice;

/* @choice is copied, and its pointers are borrowed. */
void cg_choose_file (GtkWindow *parent, const CgChoice *choice);

/* Asks for several files, or for a folder. @done gets @parent and at least one GFile. */
typedef void (*CgFilesFunc) (GtkWindow *parent, GFile *const *files, guint n_files);
void cg_choose_files (GtkWindow *parent, const char *title, GFile *beside, gboolean wants_folder,
                      CgFilesFunc done);
