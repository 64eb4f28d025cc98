/* Makes contexts of the rows of the stack table that samples use. A frame that is a bare address
 * is looked up in its binary, and may then stand for several, as functions were inlined. */
#include "formats/firefox/cg-firefox-private.h"

#include <glib/gi18n.h>

typedef struct
{
  CgContextKind kind;
  CgId function;
  CgId file;
  guint32 line;
} Step;

/* What a row of the frame table has become. */
typedef struct
{
  CgId first_step;
  CgId n_steps; /* 0 until it is needed */
} Frame;

struct _CgFirefoxStacks
{
  CgFirefox *firefox;
  const CgCostVector *columns[CG_FIREFOX_N_COLUMNS]; /* the thread's own, or else the shared */
  GHashTable *binaries; /* by build id and path; NULL where it is lacking */
  CgStackTop *tops;     /* for each row of the stack table that is placed */
  guint8 *is_placed;
  Frame *frames;
  CG_VECTOR (Step) steps;
  CgIdVector way;
  CgCodeFrames found;
  gboolean met_bad_row;
};

static void
free_binary (gpointer binary)
{
  if (binary != NULL)
    cg_binary_free (binary);
}

CgFirefoxStacks *
cg_firefox_stacks_new (CgFirefox *firefox)
{
  CgFirefoxStacks *self = g_new0 (CgFirefoxStacks, 1);

  self->firefox = firefox;
  self->binaries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_binary);
  return self;
}

static void
forget_rows (CgFirefoxStacks *self)
{
  g_clear_pointer (&self->tops, g_free);
  g_clear_pointer (&self->is_placed, g_free);
  g_clear_pointer (&self->frames, g_free);
  cg_vector_clear (&self->steps);
}

void
cg_firefox_stacks_free (CgFirefoxStacks *self)
{
  if (self->met_bad_row)
    cg_builder_warn_of_damage (self->firefox->reading->builder, 0,
                               _ ("Some stacks name rows that the file lacks, and lose their outer "
                                  "frames or count as [unknown]"));
  forget_rows (self);
  g_hash_table_unref (self->binaries);
  cg_vector_clear (&self->way);
  cg_vector_clear (&self->found);
  g_free (self);
}

void
cg_firefox_stacks_enter (CgFirefoxStacks *self, const CgFirefoxTables *thread)
{
  gboolean is_same = TRUE;

  for (CgFirefoxColumn i = CG_FIREFOX_STACK_FRAME; i < CG_FIREFOX_N_COLUMNS; i++)
    {
      const CgCostVector *column =
          thread->columns[i].length > 0 ? &thread->columns[i] : &self->firefox->shared.columns[i];

      is_same &= self->columns[i] == column;
      self->columns[i] = column;
    }
  if (is_same)
    return;
  forget_rows (self);
  self->tops = g_new (CgStackTop, self->columns[CG_FIREFOX_STACK_FRAME]->length);
  self->is_placed = g_malloc0 (self->columns[CG_FIREFOX_STACK_FRAME]->length);
  self->frames = g_new0 (Frame, self->columns[CG_FIREFOX_FRAME_FUNCTION]->length);
}

static CgCost
get (const CgFirefoxStacks *self, CgFirefoxColumn column, CgCost row)
{
  return cg_firefox_get_cell (self->columns[column], row);
}

static const char *
get_text (const CgFirefoxStacks *self, CgFirefoxColumn column, CgCost row)
{
  return cg_texts_get (&self->firefox->texts, (CgId) MAX (get (self, column, row), 0));
}

/* Of a column of positions in the string array. */
static const char *
get_string (const CgFirefoxStacks *self, CgFirefoxColumn column, CgCost row)
{
  return get_text (self, CG_FIREFOX_STRINGS, get (self, column, row));
}

static CgId
intern (CgFirefoxStacks *self, const char *text)
{
  return cg_stacks_intern (self->firefox->stacks, cg_span_of (text));
}

static void
add_step (CgFirefoxStacks *self, gboolean is_inlined, const CgCodeFrame *frame, const char *object)
{
  const CgId function = cg_stacks_add_function (
      self->firefox->stacks, cg_span_of (*frame->function != '\0' ? frame->function : "[unknown]"),
      intern (self, frame->function_file), intern (self, object));

  cg_vector_push (&self->steps, ((Step){ is_inlined ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME,
                                         function, intern (self, frame->file), frame->line }));
}

static CgBinary *
find_binary (CgFirefoxStacks *self, CgCost library)
{
  const CgReading *reading = self->firefox->reading;
  const char *path = get_text (self, CG_FIREFOX_LIBRARY_PATH, library);
  g_autofree char *build_id =
      g_ascii_strdown (get_text (self, CG_FIREFOX_LIBRARY_BUILD, library), -1);
  g_autofree char *key = g_strconcat (build_id, " ", path, NULL);
  g_autoptr (GError) error = NULL;
  gboolean is_certain = FALSE;
  gpointer binary = NULL;

  if (*path == '\0' || g_hash_table_lookup_extended (self->binaries, key, NULL, &binary))
    return binary;
  binary = cg_binaries_open (reading->binaries,
                             &(CgBinaryRequest){ .path = path,
                                                 .folder = reading->folder,
                                                 .build_id = *build_id != '\0' ? build_id : NULL },
                             &is_certain, &error);
  if (binary == NULL)
    {
      cg_binaries_note_lack (reading->binaries);
      cg_builder_warn (reading->builder, 0, _ ("The addresses in %s have no names, as %s"), path,
                       error->message);
    }
  else if (!is_certain)
    cg_builder_warn (reading->builder, 0,
                     _ ("The profile has no build id for %s, so its names are wrong if it has been "
                        "rebuilt since"),
                     path);
  g_hash_table_insert (self->binaries, g_steal_pointer (&key), binary);
  return binary;
}

static gboolean
resolve_address (CgFirefoxStacks *self, CgCost library, CgCost offset, const char *object)
{
  CgBinary *binary = offset >= 0 ? find_binary (self, library) : NULL;
  const guint64 address = binary != NULL ? cg_binary_get_start (binary) + (guint64) offset : 0;
  g_autofree char *stand_in = NULL;
  guint64 size = 0;

  if (binary == NULL)
    return FALSE;
  self->found.length = 0;
  cg_binary_list_frames (binary, address, &self->found);
  if (*self->found.items[0].function == '\0')
    {
      const guint64 start = cg_binary_find_function (binary, address, &size);

      stand_in = cg_name_for_address (object, start != 0 ? start : address);
      self->found.items[0].function = stand_in;
    }
  for (gsize i = 0; i < self->found.length; i++)
    add_step (self, i > 0, &self->found.items[i], object);
  return TRUE;
}

static void
add_steps (CgFirefoxStacks *self, CgCost frame)
{
  const CgCost function = get (self, CG_FIREFOX_FRAME_FUNCTION, frame);
  const CgCost resource = get (self, CG_FIREFOX_FUNCTION_RESOURCE, function);
  const CgCost source = get (self, CG_FIREFOX_FUNCTION_SOURCE, function);
  const CgCost own_library = get (self, CG_FIREFOX_FRAME_LIBRARY, frame);
  const CgCost library =
      own_library >= 0 ? own_library : get (self, CG_FIREFOX_RESOURCE_LIBRARY, resource);
  const CgCost line = get (self, CG_FIREFOX_FRAME_LINE, frame);
  const char *name = get_string (self, CG_FIREFOX_FUNCTION_NAME, function);
  const char *object = get_string (self, CG_FIREFOX_RESOURCE_NAME, resource);
  const char *file = source >= 0 ? get_string (self, CG_FIREFOX_SOURCE_FILE, source)
                                 : get_string (self, CG_FIREFOX_FUNCTION_FILE, function);

  if (!g_str_has_prefix (name, "0x")
      || !resolve_address (self, library, get (self, CG_FIREFOX_FRAME_ADDRESS, frame), object))
    add_step (self, get (self, CG_FIREFOX_FRAME_INLINE_DEPTH, frame) > 0,
              &(CgCodeFrame){ name, file, file, (guint32) CLAMP (line, 0, G_MAXINT32) }, object);
}

static void
push_frame (CgFirefoxStacks *self, CgStackTop *top, CgCost row)
{
  Frame *frame;

  if (get (self, CG_FIREFOX_FRAME_FUNCTION, row) == CG_COST_UNKNOWN)
    {
      self->met_bad_row = TRUE;
      return;
    }
  frame = &self->frames[row];
  if (frame->n_steps == 0)
    {
      frame->first_step = (CgId) self->steps.length;
      add_steps (self, row);
      frame->n_steps = (CgId) self->steps.length - frame->first_step;
    }
  for (CgId i = frame->first_step; i < frame->first_step + frame->n_steps; i++)
    {
      const Step *step = &self->steps.items[i];

      cg_stacks_push (self->firefox->stacks, top, step->kind, step->function, step->file,
                      step->line);
    }
}

/* Returns -1 at a root. A caller's row comes before its callee's, so no walk can loop. */
static CgCost
get_caller (CgFirefoxStacks *self, CgCost row)
{
  const CgCost offset = get (self, CG_FIREFOX_STACK_PREFIX_OFFSET, row);
  const CgCost caller = offset > 0 ? row - offset : get (self, CG_FIREFOX_STACK_PREFIX, row);

  self->met_bad_row |= caller >= row || offset > row;
  return caller >= 0 && caller < row ? caller : -1;
}

CgId
cg_firefox_stacks_find_leaf (CgFirefoxStacks *self, CgCost row)
{
  CgStackTop top = CG_EMPTY_STACK;

  if ((guint64) row >= self->columns[CG_FIREFOX_STACK_FRAME]->length)
    {
      self->met_bad_row = TRUE;
      row = -1;
    }
  for (; row >= 0 && !self->is_placed[row]; row = get_caller (self, row))
    cg_vector_push (&self->way, (CgId) row);
  if (row >= 0)
    top = self->tops[row];
  for (; self->way.length > 0; self->way.length--)
    {
      const CgId next = cg_vector_last (&self->way);

      push_frame (self, &top, get (self, CG_FIREFOX_STACK_FRAME, next));
      self->tops[next] = top;
      self->is_placed[next] = TRUE;
    }
  return cg_stacks_find_leaf (self->firefox->stacks, &top);
}
