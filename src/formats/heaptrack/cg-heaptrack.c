#include "formats/heaptrack/cg-heaptrack.h"

#include "base/cg-error.h"
#include "formats/heap/cg-heap-reading.h"
#include "formats/io/cg-lines.h"

#include <glib/gi18n.h>

/* The versions of the format in which blocks got kinds, and strings their lengths. */
#define FIRST_FORMAT 1
#define SIZED_FORMAT 3
#define MAX_DEFINITIONS ((gsize) 1 << 26)

/* A place in the code: a real frame, and those that are inlined there, the innermost first. */
typedef struct
{
  CgId first_frame;
  CgId n_frames;
} Location;

/* Nodes become contexts only when a block needs them, so that the allocators get none. */
typedef struct
{
  CgId location;
  CgId parent;
  CgStackTop top; /* empty until then */
} Node;

/* Strings, locations and nodes count from 1, and their entry 0 stands for none. */
typedef struct
{
  CgHeapReading heap;
  CgHeapLog *log;
  guint64 format;
  guint64 line;
  CgIdVector strings;
  CgHeapFrames frames;
  CG_VECTOR (Location) locations;
  CG_VECTOR (Node) nodes;
  CgIdVector held; /* for each kind of block */
  CgIdVector path;
} Reader;

/* Reads " 1f". Returns NULL if @p is NULL, or there is no number. */
static inline const char *
scan_field (const char *p, guint64 *value)
{
  return p != NULL && p[0] == ' ' && g_ascii_isxdigit (p[1]) ? cg_scan_hex (p + 1, value) : NULL;
}

static inline gboolean
is_line_end (const char *p)
{
  return p != NULL && *cg_skip_blanks (p) == '\n';
}

gboolean
cg_heaptrack_recognise (const char *head, gsize length)
{
  guint64 number;
  const char *p = *head == 'v' ? scan_field (head + 1, &number) : NULL;
  const char *format = scan_field (p, &number);

  p = format != NULL ? format : p;
  if (!is_line_end (p))
    return FALSE;
  /* "v 1" alone could be a folded stack. */
  p = cg_find_newline (p) + 1;
  return *p == '\0' ? format != NULL
                    : strchr ("XxIAScRsm", *p) != NULL && (p[1] == ' ' || p[1] == '\n')
                          && (format != NULL || *p == 'X' || *p == 'x');
}

static gboolean
fail (GError **error, CgError code, const char *message)
{
  g_set_error_literal (error, CG_ERROR, (int) code, message);
  return FALSE;
}

/* Later records count on this one, so it keeps its number. */
static void
warn_of_definition (Reader *self)
{
  cg_repairs_add_loss (&self->heap.repairs, self->line,
                       _ ("A definition cannot be read, so a name, a caller or a size is missing"));
}

/* Reads the number of an entry of a table that has @length. Anything else gives 0. */
static CgId
scan_reference (Reader *self, const char **p, gsize length)
{
  guint64 number = 0;

  *p = scan_field (*p, &number);
  if (*p != NULL && number < length)
    return (CgId) number;
  warn_of_definition (self);
  return 0;
}

static CgId
scan_string (Reader *self, const char **p)
{
  return self->strings.items[scan_reference (self, p, self->strings.length)];
}

static void
read_string (Reader *self, CgSpan text)
{
  guint64 length;
  const char *start = self->format >= SIZED_FORMAT ? scan_field (text.start, &length) : text.start;

  if (start == NULL)
    warn_of_definition (self);
  text.start = start != NULL ? MIN (start + 1, text.end) : text.end;
  cg_vector_push (&self->strings, cg_stacks_intern (self->heap.stacks, text));
}

static void
read_location (Reader *self, const char *p)
{
  const CgSymbols *symbols = cg_builder_get_symbols (self->heap.builder);
  Location location = { (CgId) self->frames.length, 0 };
  guint64 address = 0;
  CgId object;

  p = scan_field (p, &address);
  object = scan_string (self, &p);
  do
    {
      const CgId name = p != NULL && !is_line_end (p) ? scan_string (self, &p) : CG_EMPTY_STRING;
      const CgId file = p != NULL && !is_line_end (p) ? scan_string (self, &p) : CG_EMPTY_STRING;
      const CgId line = p != NULL && !is_line_end (p) ? scan_reference (self, &p, G_MAXINT32) : 0;

      cg_vector_push (&self->frames,
                      cg_heap_reading_make_frame (
                          &self->heap, cg_span_of (cg_symbols_get_string (symbols, name)), file,
                          line, object, address));
      location.n_frames++;
    }
  while (p != NULL && !is_line_end (p));
  cg_vector_push (&self->locations, location);
}

static void
read_node (Reader *self, const char *p)
{
  Node node = { .top = CG_EMPTY_STACK };

  node.location = scan_reference (self, &p, self->locations.length);
  node.parent = scan_reference (self, &p, self->nodes.length);
  cg_vector_push (&self->nodes, node);
}

/* Leaves out the @n_dropped innermost frames. */
static void
push_location (Reader *self, CgStackTop *top, Location location, CgId n_dropped)
{
  for (CgId i = location.n_frames; i-- > n_dropped;)
    {
      const CgHeapFrame *frame = &self->frames.items[location.first_frame + i];

      cg_stacks_push (self->heap.stacks, top,
                      i + 1 == location.n_frames ? CG_CONTEXT_FRAME : CG_CONTEXT_INLINED,
                      frame->function, frame->file, frame->line);
    }
}

static CgStackTop
place_node (Reader *self, CgId node)
{
  Node *nodes = self->nodes.items;

  for (CgId i = node; i != 0 && nodes[i].top.context == CG_NONE; i = nodes[i].parent)
    cg_vector_push (&self->path, i);
  while (self->path.length > 0)
    {
      Node *next = &nodes[self->path.items[--self->path.length]];

      next->top = nodes[next->parent].top;
      push_location (self, &next->top, self->locations.items[next->location], 0);
    }
  return nodes[node].top;
}

static CgId
count_allocators (const Reader *self, Location location)
{
  CgId n = 0;

  while (
      n < location.n_frames
      && cg_heap_reading_is_allocator (&self->heap, &self->frames.items[location.first_frame + n]))
    n++;
  return n;
}

static CgId
find_context (Reader *self, CgId node)
{
  CgStackTop top = CG_EMPTY_STACK;

  while (node != 0)
    {
      Node *inner = &self->nodes.items[node];
      const Location location = self->locations.items[inner->location];
      const CgId n_dropped = count_allocators (self, location);

      if (n_dropped < location.n_frames)
        {
          top = place_node (self, inner->parent);
          push_location (self, &top, location, n_dropped);
          break;
        }
      node = inner->parent;
    }
  return cg_stacks_find_leaf (self->heap.stacks, &top);
}

static void
read_block (Reader *self, const char *p)
{
  guint64 size = 0;
  CgId node;

  p = scan_field (p, &size);
  p = size <= CG_COST_MAX ? p : NULL;
  node = scan_reference (self, &p, self->nodes.length);
  cg_heap_log_add_block (self->log, size <= CG_COST_MAX ? (CgCost) size : 0,
                         find_context (self, node));
  cg_vector_push (&self->held, 0);
}

/* Nearly every line is one of these. Returns the place of its newline. */
static inline const char *
read_step (Reader *self, const char *line)
{
  const gboolean frees = *line == '-';
  guint64 block = 0;
  const char *end = scan_field (line + 1, &block);

  if (G_UNLIKELY (!is_line_end (end) || block >= self->held.length))
    cg_repairs_add_loss (&self->heap.repairs, self->line,
                         _ ("An allocation or a free of an unknown kind of block is left out"));
  else if (G_UNLIKELY (self->held.items[block] < (CgId) frees))
    cg_repairs_add_loss (&self->heap.repairs, self->line,
                         _ ("A free of a block that was never allocated is left out"));
  else
    {
      self->held.items[block] += 1 - 2 * (CgId) frees;
      cg_heap_log_add_step (self->log, (CgId) block, frees);
    }
  return cg_find_newline (end != NULL ? end : line);
}

/* What happens between two timestamps is dated by the first. */
static void
read_timestamp (Reader *self, const char *p)
{
  guint64 milliseconds = 0;
  const gboolean is_whole = is_line_end (scan_field (p, &milliseconds));
  const CgTime time =
      cg_cost_multiply ((CgCost) MIN (milliseconds, CG_COST_MAX), CG_TIME_PER_SECOND / 1000);

  if (!is_whole || time < cg_vector_last (&self->log->times))
    cg_repairs_add (&self->heap.repairs, self->line,
                    _ ("A timestamp that is unreadable or too early is left out"));
  else if (time > cg_vector_last (&self->log->times))
    cg_heap_log_add_tick (self->log, time, 0);
}

static gboolean
read_version (Reader *self, const char *p, GError **error)
{
  guint64 tool;

  if (self->line > 1)
    return fail (error, CG_ERROR_DAMAGED,
                 _ ("The file holds several recordings of heaptrack. Keep each in a file of its "
                    "own."));
  if (scan_field (scan_field (p, &tool), &self->format) == NULL || self->format < FIRST_FORMAT)
    return fail (error, CG_ERROR_DAMAGED,
                 _ ("This recording is from a heaptrack before version 1.0. Record again with a "
                    "newer one."));
  if (self->format > SIZED_FORMAT)
    cg_repairs_add (&self->heap.repairs, self->line,
                    _ ("The recording is in a newer format of heaptrack, and is read as format 3"));
  return TRUE;
}

static gboolean
read_record (Reader *self, const char *line, const char *newline, GError **error)
{
  const CgSpan rest = { line + 1, MAX (cg_trim_end (line, newline), line + 1) };

  switch (line[0] != '\n' && (line[1] == ' ' || is_line_end (line + 1)) ? line[0] : '#')
    {
    case 'v':
      return read_version (self, rest.start, error);
    case 'x':
    case 'm':
      return fail (
          error, CG_ERROR_DAMAGED,
          _ ("This is heaptrack’s raw recording, which has no names. Run “zstdcat FILE | "
             "heaptrack_interpret | zstd > out.zst” where it was recorded, and open that."));
    case 'X':
      cg_heap_reading_set_command (&self->heap,
                                   (CgSpan){ MIN (rest.start + 1, rest.end), rest.end });
      break;
    case 's':
      read_string (self, rest);
      break;
    case 'i':
      read_location (self, rest.start);
      break;
    case 't':
      read_node (self, rest.start);
      break;
    case 'a':
      read_block (self, rest.start);
      break;
    case 'c':
      read_timestamp (self, rest.start);
      break;
    case 'A':
      cg_repairs_add (&self->heap.repairs, self->line,
                      _ ("heaptrack was attached to the running program, so what it held before is "
                         "missing, and all that it held at the end counts as leaked"));
      break;
    default:
      break;
    }
  return TRUE;
}

static gboolean
read_run (Reader *self, const char *p, const char *end, GError **error)
{
  for (; p < end; p++)
    {
      const char *line = p;

      self->line++;
      if (G_LIKELY (*line == '+' || *line == '-'))
        p = read_step (self, line);
      else if (p = cg_find_newline (line), !read_record (self, line, p, error))
        return FALSE;
    }
  if (MAX (MAX (self->strings.length, self->frames.length), self->nodes.length) > MAX_DEFINITIONS)
    return fail (error, CG_ERROR_LIMIT,
                 _ ("The profile is past the limit of 67 million strings, frames or stacks"));
  return cg_heap_log_check_limits (self->log, error)
         && cg_builder_check_limits (self->heap.builder, error);
}

static gboolean
read_lines (Reader *self, const CgReading *reading, GError **error)
{
  g_auto (CgLines) lines = { 0 };
  GError *failure = NULL;
  const char *start, *end;

  /* Half a line would name another block. */
  for (cg_lines_init (&lines, reading->input); cg_lines_next (&lines, &start, &end, &failure);)
    if (lines.lacks_last_newline)
      cg_repairs_add_loss (
          &self->heap.repairs, self->line + 1,
          _ ("The recording is cut short, so blocks that were freed later count as "
             "leaked"));
    else if (!read_run (self, start, end, error))
      return FALSE;
  return cg_reading_forgive (reading, failure, self->line, error);
}

static gboolean
finish (Reader *self, GError **error)
{
  if (self->log->steps.length == 0)
    return fail (error, CG_ERROR_NO_DATA,
                 _ ("heaptrack saw no allocations. The program may be linked statically, or have "
                    "an allocator of its own."));
  for (CgHeapEvent event = 0; event <= CG_HEAP_N_TEMPORARY; event++)
    cg_heap_reading_add_event (&self->heap, event);
  return cg_heap_reading_add_log (&self->heap, self->log, error);
}

gboolean
cg_heaptrack_read (const CgReading *reading, GError **error)
{
  g_autoptr (CgHeapLog) log = cg_heap_log_new (CG_HEAP_ALLOCATIONS, CG_AXIS_NANOSECONDS);
  Reader self = { .log = log };
  gboolean is_read;

  cg_heap_reading_init (&self.heap, reading->builder);
  cg_heap_log_add_tick (log, 0, 0);
  cg_vector_push (&self.strings, CG_EMPTY_STRING);
  cg_vector_push (&self.locations, ((Location){ 0, 0 }));
  cg_vector_push (&self.nodes, ((Node){ .top = CG_EMPTY_STACK }));
  is_read = read_lines (&self, reading, error) && finish (&self, error);
  cg_heap_reading_clear (&self.heap);
  cg_vector_clear (&self.strings);
  cg_vector_clear (&self.frames);
  cg_vector_clear (&self.locations);
  cg_vector_clear (&self.nodes);
  cg_vector_clear (&self.held);
  cg_vector_clear (&self.path);
  return is_read;
}
