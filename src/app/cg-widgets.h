/* Small things that several panes need and GTK 4.8 lacks. Main thread only. */
#pragma once

#include "app/cg-compat.h"
#include "render/cg-theme.h"

#include <adwaita.h>

#define CG_RESOURCE(name) "/org/callgaze/Callgaze/" name

void cg_box_remove_all (GtkBox *box);
void cg_list_box_remove_all (GtkListBox *list);
/* g_free() as a GClosureNotify. */
void cg_closure_free_data (gpointer data, GClosure *closure);

/* Returns a label of plain text that wraps and starts at the edge. @style_class may be NULL. */
GtkWidget *cg_paragraph_new (const char *text, const char *style_class);
/* Returns the mark that stands for a note. */
GtkWidget *cg_note_mark_new (CgNoteColour colour);
/* Makes @button the "Estimated" label, with the reason one click away. */
void cg_estimate_button_set_up (GtkMenuButton *button);
/* @text is never taken for markup. */
void cg_status_page_set_text (AdwStatusPage *page, const char *text);
/* Opens @popover at a point of @parent, which must have a layout manager, and drops it when it has
 * closed. */
void cg_popover_show_once (GtkPopover *popover, GtkWidget *parent, double x, double y);
/* Has @scrollbar follow @adjustment, and be seen only while there is something to scroll. */
void cg_scrollbar_attach (GtkScrollbar *scrollbar, GtkAdjustment *adjustment);
/* For the close button of a bar with the style "notice". */
void cg_notice_dismiss (GtkWidget *button);
/* Shows a message with a Close button over the window that holds @widget. */
void cg_show_error (GtkWidget *widget, const char *heading, const char *message);

/* Lends the colours for the desktop's present style. */
const CgTheme *cg_get_theme (void);
/* Has @widget drawn again whenever that style changes. */
void cg_follow_theme (GtkWidget *widget);
GdkRGBA cg_colour_to_rgba (CgColour colour);
