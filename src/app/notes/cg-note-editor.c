#include "app/notes/cg-note-editor.h"

#include "app/cg-widgets.h"
#include "app/notes/cg-editor.h"
#include "model/cg-names.h"

#include <glib/gi18n.h>

#define MAX_SUBJECT_CHARS 38
#define N_COLOURS (CG_NOTE_PURPLE + 1)

typedef struct
{
  CgSession *session;
  CgNote *note;        /* NULL for a new one */
  GPtrArray *subjects; /* the CgTargets on offer */
  GtkDropDown *subject;
  GtkSpinButton *line;
  GtkToggleButton *colours[N_COLOURS];
} Form;

static void
free_form (gpointer data)
{
  g_autofree Form *self = data;

  g_object_unref (self->session);
  g_clear_pointer (&self->note, cg_note_unref);
  g_ptr_array_unref (self->subjects);
}

static const CgTarget *
get_subject (const Form *self)
{
  return self->subjects->pdata[gtk_drop_down_get_selected (self->subject)];
}

static CgNote *
make_note (const Form *self, const char *text)
{
  CgTarget fields = *get_subject (self);
  g_autoptr (CgTarget) target = NULL;
  CgNoteColour colour = CG_NOTE_PLAIN;

  /* The button's value follows its text only once the focus has left. */
  if (fields.kind == CG_TARGET_LINE)
    fields.line = (guint32) MIN (
        g_ascii_strtoull (gtk_editable_get_text (GTK_EDITABLE (self->line)), NULL, 10),
        G_MAXUINT32);
  target = cg_target_new (&fields);
  for (CgNoteColour i = 0; i < N_COLOURS; i++)
    if (gtk_toggle_button_get_active (self->colours[i]))
      colour = i;
  return cg_note_new (target, text, colour, self->note != NULL ? self->note->stored : NULL);
}

/* A note without text is no note. */
static CgAnnotations *
edit (const char *text, gpointer data)
{
  const Form *self = data;
  const CgNote *old = self->note;
  g_autoptr (CgNote) new = text != NULL &&*text != '\0' ? make_note (self, text) : NULL;
  const gboolean is_same =
      old == NULL || new == NULL
          ? old == new
          : g_str_equal (old->text, new->text)
                && old->colour == new->colour &&cg_target_equal (old->target, new->target);

  return is_same
             ? NULL
             : cg_annotations_replace_note (cg_session_get_annotations (self->session), old, new);
}

static void
offer (Form *self, CgTarget *target)
{
  for (guint i = 0; i < self->subjects->len; i++)
    if (((const CgTarget *) self->subjects->pdata[i])->kind == target->kind)
      {
        cg_target_unref (target);
        return;
      }
  g_ptr_array_add (self->subjects, target);
}

/* A note that has lost its function can be moved to the selection. */
static void
list_subjects (Form *self, CgTarget *target)
{
  const CgCallGraph *graph = cg_session_get_analysis (self->session)->graph;
  const CgId function = cg_target_find_node (
      &(CgTarget){ .kind = CG_TARGET_FUNCTION, .function = target->function }, graph);
  const CgRange range = cg_session_get_state (self->session)->range;
  const CgId selected = cg_session_get_selected (self->session);

  offer (self, cg_target_ref (target));
  if (function == CG_NONE && selected != CG_NONE)
    g_ptr_array_add (self->subjects, cg_target_new_for_node (graph, selected));
  if (function != CG_NONE && cg_target_has_function (target))
    {
      offer (self, cg_target_new_for_node (graph, function));
      offer (self, cg_target_new (&(CgTarget){ .kind = CG_TARGET_LINE,
                                               .function = target->function,
                                               .file = target->function.file,
                                               .line = 1 }));
      if (graph->cycle_of[function] != CG_NONE)
        offer (self, cg_target_new_for_node (graph, graph->cycle_of[function]));
    }
  if (!cg_range_is_whole (range))
    offer (self, cg_target_new (&(CgTarget){ .kind = CG_TARGET_RANGE, .range = range }));
  offer (self, cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE }));
}

static char *
dup_subject_label (const CgTarget *target)
{
  g_autofree char *name = target->kind == CG_TARGET_LINE ? cg_text_for_name (target->function.name)
                                                         : cg_target_to_string (target);
  g_autofree char *short_name = cg_text_shorten_name (name, MAX_SUBJECT_CHARS);

  return target->kind == CG_TARGET_LINE ? g_strdup_printf (_ ("A line of %s"), short_name)
                                        : g_steal_pointer (&short_name);
}

static void
on_subject_changed (const Form *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->line), get_subject (self)->kind == CG_TARGET_LINE);
}

static void
add_subjects (Form *self, GtkBox *row, const CgTarget *target)
{
  GtkStringList *labels = gtk_string_list_new (NULL);
  GtkWidget *caption = gtk_label_new_with_mnemonic (_ ("_About"));

  for (guint i = 0; i < self->subjects->len; i++)
    gtk_string_list_take (labels, dup_subject_label (self->subjects->pdata[i]));
  self->subject = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (labels), NULL));
  self->line = GTK_SPIN_BUTTON (gtk_spin_button_new_with_range (0, G_MAXUINT32, 1));
  gtk_spin_button_set_value (self->line, target->kind == CG_TARGET_LINE ? target->line : 1);
  gtk_editable_set_width_chars (GTK_EDITABLE (self->line), 5);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->line), _ ("Line Number"));
  cg_control_set_name (self->line, _ ("Line Number"));
  cg_control_set_name (self->subject, _ ("What the note is about"));
  gtk_widget_set_hexpand (GTK_WIDGET (self->subject), TRUE);
  gtk_widget_add_css_class (caption, "heading");
  gtk_label_set_mnemonic_widget (GTK_LABEL (caption), GTK_WIDGET (self->subject));
  gtk_box_append (row, caption);
  gtk_box_append (row, GTK_WIDGET (self->subject));
  gtk_box_append (row, GTK_WIDGET (self->line));
  g_signal_connect_swapped (self->subject, "notify::selected", G_CALLBACK (on_subject_changed),
                            self);
  on_subject_changed (self);
}

static void
add_colours (Form *self, GtkBox *row)
{
  static const char *const names[N_COLOURS] = { N_ ("No Colour"), N_ ("Red"),  N_ ("Yellow"),
                                                N_ ("Green"),     N_ ("Blue"), N_ ("Purple") };

  for (CgNoteColour colour = 0; colour < N_COLOURS; colour++)
    {
      self->colours[colour] =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", cg_note_mark_new (colour), "has-frame",
                        FALSE, "tooltip-text", _ (names[colour]), "group", self->colours[0], NULL);
      cg_control_set_name (self->colours[colour], _ (names[colour]));
      gtk_box_append (row, GTK_WIDGET (self->colours[colour]));
    }
  gtk_toggle_button_set_active (
      self->colours[self->note != NULL ? self->note->colour : CG_NOTE_PLAIN], TRUE);
}

void
cg_note_editor_show (GtkWindow *parent, CgSession *session, CgNote *note, CgTarget *target)
{
  CgEditor *editor = cg_editor_new (parent, note != NULL ? _ ("Edit Note") : _ ("New Note"),
                                    _ ("_Note"), note != NULL ? note->text : NULL);
  Form *self = g_new0 (Form, 1);

  self->session = g_object_ref (session);
  self->note = note != NULL ? cg_note_ref (note) : NULL;
  self->subjects = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_target_unref);
  list_subjects (self, target);
  add_subjects (self, cg_editor_get_above (editor), target);
  add_colours (self, cg_editor_get_below (editor));
  cg_editor_set_edit (editor, session, edit, self, free_form);
  g_signal_connect_swapped (self->subject, "notify::selected", G_CALLBACK (cg_editor_update_draft),
                            editor);
  g_signal_connect_swapped (self->line, "changed", G_CALLBACK (cg_editor_update_draft), editor);
  for (CgNoteColour colour = 0; colour < N_COLOURS; colour++)
    g_signal_connect_swapped (self->colours[colour], "clicked", G_CALLBACK (cg_editor_update_draft),
                              editor);
  gtk_window_present (GTK_WINDOW (editor));
}
