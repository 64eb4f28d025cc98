/* Whatever differs between the versions of GTK and libadwaita that Callgaze builds with. No other
 * file asks for a version, or uses what a newer one has deprecated. Main thread only. */
#pragma once

#include <adwaita.h>

/* A question or message over a window. Its signal "response" (const char *id) comes once, with
 * "close" if it was dismissed. It then destroys itself. */
#if ADW_CHECK_VERSION(1, 5, 0)
typedef AdwAlertDialog CgAlert;
#define CG_TYPE_ALERT ADW_TYPE_ALERT_DIALOG
#else
typedef AdwMessageDialog CgAlert;
#define CG_TYPE_ALERT ADW_TYPE_MESSAGE_DIALOG
#endif

/* Both are plain text. */
CgAlert *cg_alert_new (const char *heading, const char *body);
/* @label has a mnemonic. A suggested response is also the one that Enter gives. */
void cg_alert_add_response (CgAlert *self, const char *id, const char *label,
                            AdwResponseAppearance appearance);
void cg_alert_set_response_enabled (CgAlert *self, const char *id, gboolean is_enabled);
void cg_alert_set_body (CgAlert *self, const char *body);
void cg_alert_set_extra_child (CgAlert *self, GtkWidget *child);
/* Shows it over the window that is or holds @parent. */
void cg_alert_present (CgAlert *self, gpointer parent);
/* Dismisses it as Escape would. */
void cg_alert_close (CgAlert *self);

/* libadwaita switches transitions off while it loads its style, and restyles every widget a quarter
 * of a second later to switch them on. Called before the first window, this has it do so at once.
 */
void cg_finish_loading_style (void);

void cg_show_about (GtkWindow *parent);

/* The name that a screen reader gives a control without a plain label. */
void cg_control_set_name (gpointer control, const char *name);
