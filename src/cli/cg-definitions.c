/* What the options add to a document before any figure is worked out: formulas and marks. */
#include "analysis/events/cg-formula-events.h"
#include "cli/cg-command.h"
#include "formats/document/cg-kept-events.h"

#include <glib/gi18n.h>

/* Takes ownership of @annotations. */
static void
revise (CgCommand *self, CgAnnotations *annotations)
{
  g_autoptr (CgDocument) old = self->document;

  self->document = cg_document_revise (old, annotations, old->state);
  cg_annotations_unref (annotations);
}

/* Returns the event, lent from the document. It replaces one of the same name. */
static const CgUserEvent *
define (CgCommand *self, const char *definition, GError **error)
{
  g_autofree char *text = g_utf8_make_valid (definition, -1);
  char *equals = strchr (text, '=');
  const CgAnnotations *annotations = self->document->annotations;
  g_autoptr (CgUserEvent) event = NULL;

  if (equals == NULL)
    {
      cg_command_fail (error, _ ("--define takes NAME=FORMULA"));
      return NULL;
    }
  *equals = '\0';
  event = cg_user_event_new (g_strstrip (text), g_strstrip (equals + 1), NULL);
  revise (self, cg_annotations_replace_formula (
                    annotations, cg_user_events_find (annotations->formulas, event->name), event));
  return cg_user_events_find (self->document->annotations->formulas, event->name);
}

static gboolean
check (const CgCommand *self, const CgUserEvent *event, GError **error)
{
  g_autoptr (GError) fault = NULL;
  CgFormulaSpan culprit;
  g_autoptr (CgProfile) profile = cg_user_events_check (
      self->document->profile, self->document->annotations->formulas, event, &culprit, &fault);

  if (profile != NULL)
    return TRUE;
  if (culprit.end == 0)
    return cg_command_fail (error, "%s: %s", event->name, fault->message);
  return cg_command_fail (
      error, _ ("%s, at “%.*s” (character %ld of the formula): %s"), event->name,
      (int) (culprit.end - culprit.start), event->formula + culprit.start,
      g_utf8_strlen (event->formula, (gssize) culprit.start) + 1, fault->message);
}

/* Adds @added to @marks, and takes them out of @opposite. */
static void
add_marks (GStrv *marks, GStrv *opposite, GStrv added)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (added == NULL)
    return;
  for (char **mark = *marks; *mark != NULL; mark++)
    if (!g_strv_contains ((const char *const *) added, *mark))
      g_strv_builder_add (builder, *mark);
  g_strv_builder_addv (builder, (const char **) added);
  g_strfreev (*marks);
  *marks = g_strv_builder_end (builder);

  for (char **mark = *opposite; *mark != NULL; mark++)
    if (!g_strv_contains ((const char *const *) added, *mark))
      g_strv_builder_add (builder, *mark);
  g_strfreev (*opposite);
  *opposite = g_strv_builder_end (builder);
}

static void
mark_owners (CgCommand *self)
{
  g_autoptr (CgViewState) marks = cg_view_state_new ();

  cg_annotations_apply_marks (self->document->annotations, marks);
  add_marks (&marks->mine, &marks->not_mine, self->mine);
  add_marks (&marks->not_mine, &marks->mine, self->not_mine);
  revise (self, cg_annotations_replace_marks (self->document->annotations, marks));
}

gboolean
cg_command_add_definitions (CgCommand *self, GError **error)
{
  g_autoptr (GError) damage = NULL;
  g_autoptr (GPtrArray) kept = cg_kept_events_read (&damage);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (char **definition = self->definitions; definition != NULL && *definition != NULL;
       definition++)
    {
      const CgUserEvent *event = define (self, *definition, error);

      if (event == NULL)
        return FALSE;
      g_ptr_array_add (names, g_strdup (event->name));
    }
  if (kept != NULL)
    revise (self,
            cg_user_events_adopt (self->document->annotations, kept, self->document->profile));
  else
    g_printerr ("%s\n", damage->message);
  for (guint i = 0; i < names->len; i++)
    if (!check (self, cg_user_events_find (self->document->annotations->formulas, names->pdata[i]),
                error))
      return FALSE;
  mark_owners (self);
  return TRUE;
}
