/* A part of the window that shows a session: that of the pane around it, unless it is given one.
 * Panes never talk to each other, and a hidden one does no work until it is shown. Main thread
 * only. */
#pragma once

#include "app/cg-job.h"
#include "app/cg-session.h"
#include "app/cg-widgets.h"

/* What calls for a pane that shows figures and notes to be filled again. */
#define CG_CHANGE_CONTENT (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_NOTES)

typedef enum
{
  CG_ZOOM_IN,
  CG_ZOOM_OUT,
  CG_ZOOM_ALL,
} CgZoom;

#define CG_TYPE_PANE (cg_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (CgPane, cg_pane, CG, PANE, GtkBox)

struct _CgPaneClass
{
  GtkBoxClass parent_class;

  /* The session has a document by the time that this is called. A plain CgPane only holds others.
   */
  void (*update) (CgPane *self, CgSession *session, CgChange change);
  /* Only pages have these, and each may be NULL. */
  void (*zoom) (CgPane *self, CgZoom zoom);
  void (*follow_hot_path) (CgPane *self);
  void (*start_search) (CgPane *self);
};

void cg_pane_set_session (CgPane *self, CgSession *session);
/* Lends the session of @widget, which is a pane or inside one. */
CgSession *cg_pane_find_session (gpointer widget);
/* Cancels @job when the window goes, which the pane may outlive. */
void cg_pane_own_job (gpointer pane, CgJob *job);
/* Fills @notes with those on exactly @target and lends it, or returns NULL if there are none. */
const GPtrArray *cg_pane_find_notes (gpointer pane, const CgTarget *target, GPtrArray *notes);
