/* A row of the Notes or Views panel. Its texts are plain, never markup. Main thread only. */
#pragma once

#include <gtk/gtk.h>

/* The texts are plain UTF-8. */
typedef struct
{
  GtkWidget *mark; /* these two are floating, and go to the row */
  GtkWidget *button;
  const char *title;
  const char *remark; /* a warning under the title; may be NULL */
  const char *text;
  const char *action; /* that a click activates, with `position` */
  guint position;
} CgPanelRow;

GtkWidget *cg_panel_row_new (const CgPanelRow *fields);
