#include "app/overview/cg-finding-row.h"

#include "app/cg-file-window.h"
#include "app/cg-pane.h"
#include "present/cg-finding-text.h"

#include <glib/gi18n.h>

struct _CgFindingRow
{
  GtkListBoxRow parent_instance;

  GtkImage *icon;
  GtkLabel *headline;
  GtkLabel *detail;
  GtkWidget *remedy;
  GtkLabel *command;
  GtkButton *keep;

  CgFindings *findings;
  const CgFinding *finding;
  CgNote *note; /* what keeping it adds */
};

G_DEFINE_FINAL_TYPE (CgFindingRow, cg_finding_row, GTK_TYPE_LIST_BOX_ROW)

static gboolean
is_kept (const CgAnnotations *annotations, const CgNote *note)
{
  for (guint i = 0; i < annotations->notes->len; i++)
    {
      const CgNote *other = annotations->notes->pdata[i];

      if (cg_target_equal (other->target, note->target) && strstr (other->text, note->text) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* A function has one note in the editor, so a finding joins the one that is there. */
static void
keep_note (CgSession *session, CgNote *note)
{
  const CgAnnotations *annotations = cg_session_get_annotations (session);
  const CgNote *old = cg_annotations_find_note (annotations, note->target);
  g_autofree char *text = old != NULL ? g_strjoin ("\n\n", old->text, note->text, NULL) : NULL;
  g_autoptr (CgNote) new =
      old != NULL ? cg_note_new (old->target, text, old->colour, old->stored) : cg_note_ref (note);

  if (!is_kept (annotations, note))
    cg_session_annotate (session, cg_annotations_replace_note (annotations, old, new));
}

static void
keep (CgFindingRow *self)
{
  keep_note (cg_pane_find_session (self), self->note);
}

static void
keep_from_toast (AdwToast *toast, CgSession *session)
{
  keep_note (session, g_object_get_data (G_OBJECT (toast), "note"));
}

static void
copy_command (CgFindingRow *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                          gtk_label_get_text (self->command));
  cg_file_window_tell (CG_FILE_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                       g_strdup (_ ("Command copied")));
}

static void
offer_to_keep (CgFindingRow *self, CgSession *session)
{
  CgFileWindow *window = CG_FILE_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autofree char *title = g_markup_escape_text (gtk_label_get_text (self->headline), -1);
  AdwToast *toast = adw_toast_new (title);
  AdwToast *earlier = g_object_get_data (G_OBJECT (window), "finding-toast");

  /* It would hold this one back, and speak of another view. */
  if (earlier != NULL)
    adw_toast_dismiss (earlier);
  g_object_set_data_full (G_OBJECT (window), "finding-toast", g_object_ref (toast), g_object_unref);
  adw_toast_set_button_label (toast, _ ("_Keep as Note"));
  g_object_set_data_full (G_OBJECT (toast), "note", cg_note_ref (self->note),
                          (GDestroyNotify) cg_note_unref);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (keep_from_toast), session, 0);
  CG_FILE_WINDOW_GET_CLASS (window)->show_toast (window, toast);
}

void
cg_finding_row_prove (CgFindingRow *self)
{
  CgSession *session = cg_pane_find_session (self);
  const CgViewState *present = cg_session_get_state (session);
  CgViewState *proof = cg_view_state_copy (self->finding->proof);

  /* These may have changed since the analysis was made, and are matters of taste. */
  proof->graph = present->graph;
  proof->icicle = present->icicle;
  proof->intel_syntax = present->intel_syntax;
  if (!is_kept (cg_session_get_annotations (session), self->note))
    offer_to_keep (self, session);
  cg_session_commit (session, proof);
}

void
cg_finding_row_update (CgFindingRow *self, const CgAnnotations *annotations)
{
  const gboolean kept = is_kept (annotations, self->note);
  const char *name = kept ? _ ("Kept as Note") : _ ("Keep as Note");

  gtk_button_set_icon_name (self->keep, kept ? "object-select-symbolic" : "document-edit-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->keep), name);
  cg_control_set_name (self->keep, name);
}

static const char *
get_icon_name (const CgFinding *finding)
{
  switch (finding->kind)
    {
    case CG_FINDING_HOLDER:
    case CG_FINDING_ALLOCATOR:
      return "drive-harddisk-symbolic";
    case CG_FINDING_LEAK:
    case CG_FINDING_UNREAD:
      return "user-trash-symbolic";
    case CG_FINDING_GROWTH:
      return "go-up-symbolic";
    case CG_FINDING_ADDED_LEVELS:
      return "dialog-warning-symbolic";
    case CG_FINDING_TEMPORARY:
    case CG_FINDING_FREQUENT_CALL:
      return "media-playlist-repeat-symbolic";
    case CG_FINDING_CYCLE:
      return "view-refresh-symbolic";
    case CG_FINDING_IMBALANCE:
      return "view-sort-descending-symbolic";
    case CG_FINDING_STRETCH:
    case CG_FINDING_LONG_CALL:
      return "document-open-recent-symbolic";
    case CG_FINDING_WAITING:
    case CG_FINDING_IDLE:
      return "media-playback-pause-symbolic";
    case CG_FINDING_CHANGE:
      return finding->cost > finding->base_cost ? "go-up-symbolic" : "go-down-symbolic";
    default:
      return cg_finding_is_fault (finding) ? "dialog-warning-symbolic"
                                           : "power-profile-performance-symbolic";
    }
}

/* Sets the first place in bold where @name stands as a word. */
static void
embolden (GtkLabel *label, const char *name)
{
  const char *text = gtk_label_get_text (label);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  for (const char *p = strstr (text, name); p != NULL && *name != '\0'; p = strstr (p + 1, name))
    if ((p == text || p[-1] == ' ') && strchr (" .,:", p[strlen (name)]) != NULL)
      {
        PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

        bold->start_index = (guint) (p - text);
        bold->end_index = bold->start_index + (guint) strlen (name);
        pango_attr_list_insert (attributes, bold);
        break;
      }
  gtk_label_set_attributes (label, attributes);
}

GtkWidget *
cg_finding_row_new (CgFindings *findings, const CgFinding *finding)
{
  CgFindingRow *self = g_object_new (CG_TYPE_FINDING_ROW, NULL);
  g_auto (CgFindingText) text = cg_finding_describe (findings, finding);
  g_autofree char *whole = cg_finding_dup_text (findings, finding);

  self->findings = cg_findings_ref (findings);
  self->finding = finding;
  self->note = cg_note_new (finding->target, whole, CG_NOTE_PLAIN, NULL);
  gtk_image_set_from_icon_name (self->icon, get_icon_name (finding));
  if (cg_finding_is_fault (finding))
    gtk_widget_add_css_class (GTK_WIDGET (self), "fault");
  gtk_label_set_text (self->headline, text.headline);
  embolden (self->headline, text.name);
  gtk_label_set_text (self->detail, text.detail);
  gtk_label_set_text (self->command, text.command);
  gtk_widget_set_visible (self->remedy, text.command != NULL);
  cg_control_set_name (self, whole);
  return GTK_WIDGET (self);
}

static void
cg_finding_row_finalize (GObject *object)
{
  CgFindingRow *self = CG_FINDING_ROW (object);

  g_clear_pointer (&self->findings, cg_findings_unref);
  g_clear_pointer (&self->note, cg_note_unref);
  G_OBJECT_CLASS (cg_finding_row_parent_class)->finalize (object);
}

static void
cg_finding_row_class_init (CgFindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_finding_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("finding-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgFindingRow, icon);
  gtk_widget_class_bind_template_child (widget_class, CgFindingRow, headline);
  gtk_widget_class_bind_template_child (widget_class, CgFindingRow, detail);
  gtk_widget_class_bind_template_child (widget_class, CgFindingRow, remedy);
  gtk_widget_class_bind_template_child (widget_class, CgFindingRow, command);
  gtk_widget_class_bind_template_child (widget_class, CgFindingRow, keep);
  gtk_widget_class_bind_template_callback (widget_class, keep);
  gtk_widget_class_bind_template_callback (widget_class, copy_command);
}

static void
cg_finding_row_init (CgFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
