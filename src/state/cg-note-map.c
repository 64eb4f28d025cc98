#include "state/cg-note-map.h"

#include "base/cg-text.h"

#include <glib/gi18n.h>

#define MAX_DESCRIBED_CHARS 2000

struct _CgNoteMap
{
  CgAnnotations *annotations; /* keeps the notes alive */
  GHashTable *of_node;
  GHashTable *of_call;
  GPtrArray *of_profile;
  GPtrArray *of_ranges;
};

static void
add_note (GHashTable *table, CgId id, CgNote *note)
{
  GPtrArray *notes = g_hash_table_lookup (table, GUINT_TO_POINTER (id));

  if (id == CG_NONE)
    return;
  if (notes == NULL)
    g_hash_table_insert (table, GUINT_TO_POINTER (id), notes = g_ptr_array_new ());
  g_ptr_array_add (notes, note);
}

CgNoteMap *
cg_note_map_new (CgAnnotations *annotations, const CgCallGraph *graph)
{
  CgNoteMap *self = g_atomic_rc_box_new (CgNoteMap);

  self->annotations = cg_annotations_ref (annotations);
  self->of_node = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->of_call = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->of_profile = g_ptr_array_new ();
  self->of_ranges = g_ptr_array_new ();
  for (guint i = 0; i < annotations->notes->len; i++)
    {
      CgNote *note = annotations->notes->pdata[i];

      if (note->target->kind == CG_TARGET_PROFILE)
        g_ptr_array_add (self->of_profile, note);
      else if (note->target->kind == CG_TARGET_RANGE)
        g_ptr_array_add (self->of_ranges, note);
      else if (note->target->kind == CG_TARGET_CALL)
        add_note (self->of_call, cg_target_find_call (note->target, graph), note);
      else
        add_note (self->of_node, cg_target_find_node (note->target, graph), note);
    }
  return self;
}

CgNoteMap *
cg_note_map_ref (CgNoteMap *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_map (gpointer data)
{
  CgNoteMap *self = data;

  g_hash_table_unref (self->of_node);
  g_hash_table_unref (self->of_call);
  g_ptr_array_unref (self->of_profile);
  g_ptr_array_unref (self->of_ranges);
  cg_annotations_unref (self->annotations);
}

void
cg_note_map_unref (CgNoteMap *self)
{
  g_atomic_rc_box_release_full (self, clear_map);
}

const GPtrArray *
cg_note_map_get_for_node (const CgNoteMap *self, CgId node)
{
  return g_hash_table_lookup (self->of_node, GUINT_TO_POINTER (node));
}

const GPtrArray *
cg_note_map_get_for_call (const CgNoteMap *self, CgId call)
{
  return g_hash_table_lookup (self->of_call, GUINT_TO_POINTER (call));
}

const GPtrArray *
cg_note_map_get_for_profile (const CgNoteMap *self)
{
  return self->of_profile->len > 0 ? self->of_profile : NULL;
}

const GPtrArray *
cg_note_map_get_for_ranges (const CgNoteMap *self)
{
  return self->of_ranges->len > 0 ? self->of_ranges : NULL;
}

char *
cg_notes_dup_text (const GPtrArray *notes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    {
      const CgNote *note = notes->pdata[i];

      g_string_append (text, i > 0 ? "\n\n" : "");
      if (note->target->kind == CG_TARGET_LINE)
        g_string_append_printf (text, _ ("Line %u: %s"), note->target->line, note->text);
      else
        g_string_append (text, note->text);
    }
  return g_string_free (text, FALSE);
}

CgNoteColour
cg_notes_get_colour (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    if (((const CgNote *) notes->pdata[i])->colour != CG_NOTE_PLAIN)
      return ((const CgNote *) notes->pdata[i])->colour;
  return CG_NOTE_PLAIN;
}

char *
cg_notes_extend_description (const GPtrArray *notes, char *description)
{
  g_autofree char *own = description;
  g_autofree char *text = notes != NULL ? cg_notes_dup_text (notes) : NULL;
  g_autofree char *start = text != NULL ? cg_text_truncate (text, MAX_DESCRIBED_CHARS) : NULL;

  return start != NULL ? g_strdup_printf ("%s\n\n%s %s", own, _ ("Note:"), start)
                       : g_steal_pointer (&own);
}
