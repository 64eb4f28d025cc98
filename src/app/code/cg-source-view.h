/* One section of a listing: the file's text, with costs beside its lines, and calls, jumps and
 * notes under them. Lines that the file lacks follow it, without text.
 *
 * The signal "line-picked" (guint number) tells that the user has moved to another line. */
#pragma once

#include "render/code/cg-source-listing.h"
#include "state/cg-annotations.h"

#include <gtksourceview/gtksource.h>

#define CG_TYPE_SOURCE_VIEW (cg_source_view_get_type ())
G_DECLARE_FINAL_TYPE (CgSourceView, cg_source_view, CG, SOURCE_VIEW, GtkSourceView)

/* Both pointers are borrowed. */
void cg_source_view_show (CgSourceView *self, CgSourceListing *listing, guint section,
                          CgAnnotations *annotations);
guint32 cg_source_view_get_line (CgSourceView *self);
void cg_source_view_go_to (CgSourceView *self, guint32 number);
/* The middle of a row, in the widget: 0 is the line itself, and those under it count from 1. */
graphene_point_t cg_source_view_locate (CgSourceView *self, guint32 number, guint row);
