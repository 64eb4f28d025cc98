/* Gives every place its functions and lines. Each thread takes one object at a time, and frees its
 * debug information before it takes the next. */
#include "formats/perf/cg-perf-recording.h"

#include "base/cg-error.h"
#include "base/cg-parallel.h"
#include "base/cg-sort.h"
#include "base/cg-text.h"
#include "code/cg-symbol-lists.h"
#include "formats/perf/cg-perf-kernel.h"

#include <glib/gi18n.h>

#define PLACES_PER_REPORT 256

typedef struct
{
  CgPerfRecording *recording;
  CgIdVector objects; /* those with the most places first */
  gsize n_places;
  gint n_taken; /* these two are atomic */
  gint n_reports;
} Naming;

static void
name_by_address (CgPerfObject *object, CgCodeFrame *frame, guint64 address)
{
  g_autofree char *name = cg_name_for_address (object->path, address);

  frame->function = g_string_chunk_insert_const (object->strings, name);
}

static void
name_from_binary (CgPerfObject *object, CgPerfPlace *place, guint64 address)
{
  guint64 size = 0, start;

  place->first_frame = (CgId) object->frames.length;
  cg_binary_list_frames (object->binary, address, &object->frames);
  place->n_frames = (CgId) object->frames.length - place->first_frame;
  place->code_address = address;
  place->is_named = *object->frames.items[place->first_frame].function != '\0';
  place->is_in_piece = cg_binary_is_in_piece (object->binary, address);
  if (place->is_named)
    return;
  start = cg_binary_find_function (object->binary, address, &size);
  name_by_address (object, &object->frames.items[place->first_frame], size > 0 ? start : address);
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint64 *addresses = data;

  return CG_COMPARE (addresses[*(const CgId *) a], addresses[*(const CgId *) b]);
}

/* The order of the addresses is that of the debug information, and the same on every run. */
static void
name_all_from_binary (Naming *self, CgPerfObject *object, guint64 shift)
{
  g_autofree CgId *order = g_new (CgId, object->places.length);
  gsize size;

  for (CgId i = 0; i < object->places.length; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) object->places.length, sizeof (CgId), compare_places,
                     object->addresses.keys.items);
  for (gsize i = 0; i < object->places.length; i++)
    {
      const guint64 address = object->addresses.keys.items[order[i]] + shift;

      if (i % PLACES_PER_REPORT == PLACES_PER_REPORT - 1
          && !cg_perf_recording_advance (self->recording, CG_PERF_NAMING,
                                         (double) g_atomic_int_add (&self->n_reports, 1)
                                             * PLACES_PER_REPORT / (double) self->n_places,
                                         NULL))
        break;
      if (cg_binary_get_code (object->binary, address, &size) != NULL)
        name_from_binary (object, &object->places.items[order[i]], address);
    }
  cg_binary_drop_tables (object->binary);
}

static CgSymbolList *
read_jit_list (const CgPerfObjects *objects, CgPerfObject *object)
{
  g_autofree char *beside =
      objects->folder != NULL
          ? g_build_filename (objects->folder, cg_text_get_basename (object->path), NULL)
          : NULL;
  CgSymbolList *list = cg_symbol_list_read_jit (beside);

  if (list == NULL && (list = cg_symbol_list_read_jit (object->path)) == NULL)
    g_set_error_literal (&object->lack, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
  return list;
}

/* Without a binary nothing says where a function starts, so each address stands for itself. */
static void
name_without_binary (const CgPerfObjects *objects, CgPerfObject *object)
{
  g_autoptr (CgSymbolList) list =
      object->kind == CG_PERF_JIT ? read_jit_list (objects, object) : NULL;

  for (gsize i = 0; i < object->places.length; i++)
    {
      const guint64 address = object->addresses.keys.items[i];
      const CgCodeSymbol *symbol =
          list != NULL ? cg_symbol_table_find (&list->table, address) : NULL;
      CgPerfPlace *place = &object->places.items[i];
      CgCodeFrame frame = { "[unknown]", "", "", 0 };

      if (symbol != NULL)
        frame.function = g_string_chunk_insert_const (object->strings, symbol->name);
      else if (object->kind != CG_PERF_NOWHERE)
        name_by_address (object, &frame, address);
      place->is_named = symbol != NULL;
      place->first_frame = (CgId) object->frames.length;
      place->n_frames = 1;
      cg_vector_push (&object->frames, frame);
    }
}

static void
name_objects (guint thread, gpointer data)
{
  Naming *self = data;
  CgPerfObjects *objects = self->recording->objects;
  GCancellable *cancellable = cg_input_get_cancellable (self->recording->reading->input);

  for (gsize next; (next = (gsize) g_atomic_int_add (&self->n_taken, 1)) < self->objects.length
                   && !g_cancellable_is_cancelled (cancellable);)
    {
      CgPerfObject *object = cg_perf_objects_get (objects, self->objects.items[next]);
      guint64 shift = 0;

      for (gsize i = 0; i < object->places.length; i++)
        g_clear_pointer (&object->places.items[i].rule, g_free);
      if (object->kind == CG_PERF_KERNEL)
        object->binary = cg_perf_kernel_open_image (objects, &shift);
      if (object->binary != NULL)
        name_all_from_binary (self, object, shift);
      if (object->kind == CG_PERF_KERNEL)
        cg_perf_kernel_name_places (objects);
      else if (object->binary == NULL)
        name_without_binary (objects, object);
    }
}

gboolean
cg_perf_name_places (CgPerfRecording *self, GError **error)
{
  g_autofree CgCost *sizes = g_new (CgCost, self->objects->all->len);
  Naming naming = { .recording = self };

  for (CgId id = 0; id < self->objects->all->len; id++)
    {
      sizes[id] = (CgCost) cg_perf_objects_get (self->objects, id)->places.length;
      naming.n_places += (gsize) sizes[id];
      if (sizes[id] > 0)
        cg_vector_push (&naming.objects, id);
    }
  cg_sort_by_cost (naming.objects.items, naming.objects.length, sizes, FALSE);
  cg_run_in_parallel ((guint) MIN (self->n_threads, naming.objects.length), name_objects, &naming);
  cg_vector_clear (&naming.objects);
  return cg_perf_recording_advance (self, CG_PERF_NAMING, 1, error);
}
