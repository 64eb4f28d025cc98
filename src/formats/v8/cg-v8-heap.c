#include "formats/v8/cg-v8-heap.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/heap/cg-heap-reading.h"
#include "formats/io/cg-json-head.h"
#include "formats/v8/cg-v8.h"

#include <glib/gi18n.h>

enum
{
  AT_TOP,
  AT_NODE,
  AT_CHILDREN,
  AT_SIZE,
  AT_CALL_FRAME,
  AT_NAME,
  AT_URL,
  AT_SCRIPT,
  AT_LINE,
  AT_COLUMN,
};

/* The list of samples is rounded otherwise than the tree, and adds nothing to it. */
static const CgJsonRoute routes[] = {
  { AT_TOP, "head", AT_NODE },
  { AT_NODE, "children", AT_CHILDREN },
  { AT_NODE, "selfSize", AT_SIZE },
  { AT_NODE, "callFrame", AT_CALL_FRAME },
  { AT_CALL_FRAME, "functionName", AT_NAME },
  { AT_CALL_FRAME, "url", AT_URL },
  { AT_CALL_FRAME, "scriptId", AT_SCRIPT },
  { AT_CALL_FRAME, "lineNumber", AT_LINE },
  { AT_CALL_FRAME, "columnNumber", AT_COLUMN },
  { AT_CHILDREN, cg_json_each_object, AT_NODE },
  { 0 },
};

/* A parent comes before its children. */
typedef struct
{
  CgId name;
  CgId url;
  gboolean is_in_script; /* rather than built in */
  CgCost line;
  CgCost column;
  guint32 json_line;
  CgId parent;
  CgCost size;
  CgDefinition definition;
  CgStackTop top;
} Node;

typedef struct
{
  CgHeapReading heap;
  CG_VECTOR (Node) nodes;
  CgId open;
} Reader;

gboolean
cg_v8_heap_recognise (const char *head, gsize length)
{
  return cg_json_head_has_key (head, "head") && strstr (head, "\"selfSize\"") != NULL
         && !cg_json_head_has_key (head, "startTime");
}

static void
take (gpointer data, const CgJsonValue *value)
{
  Reader *self = data;
  Node *node = self->open != CG_NONE ? &self->nodes.items[self->open] : NULL;

  if (value->stop == AT_NODE && value->token == CG_JSON_OPEN)
    {
      cg_vector_push (
          &self->nodes,
          ((Node){ .line = -1, .column = -1, .json_line = value->line, .parent = self->open }));
      self->open = (CgId) self->nodes.length - 1;
    }
  else if (node == NULL)
    return;
  else if (value->stop == AT_NODE && value->token == CG_JSON_CLOSE)
    self->open = node->parent;
  else if (value->stop == AT_SIZE)
    node->size = cg_json_get_multiple (value, 1);
  else if (value->stop == AT_NAME)
    node->name = cg_stacks_intern (self->heap.stacks, cg_json_get_text (value));
  else if (value->stop == AT_URL)
    node->url = cg_stacks_intern (self->heap.stacks, cg_json_get_text (value));
  else if (value->stop == AT_SCRIPT)
    node->is_in_script = cg_json_get_multiple (value, 1) > 0;
  else if (value->stop == AT_LINE)
    node->line = cg_json_get_multiple (value, 1);
  else if (value->stop == AT_COLUMN)
    node->column = cg_json_get_multiple (value, 1);
}

/* V8 forgets the URL of a script that has been collected, as a short program's is by its end. Its
 * functions must not pass for built-in ones. The nameless one under the root is Node's own start.
 */
static CgId
find_url (Reader *self, const Node *node)
{
  return node->url == CG_EMPTY_STRING && node->is_in_script
                 && (node->name != CG_EMPTY_STRING || node->parent != 0)
             ? cg_stacks_intern (self->heap.stacks, cg_span_of ("[unnamed script]"))
             : node->url;
}

/* V8 names no line but a function's first, so that is where its costs are shown. */
static void
place_node (Reader *self, Node *node, const CgNamesakes *namesakes)
{
  CgSymbols *symbols = cg_builder_get_symbols (self->heap.builder);
  const CgDefinition *definition = &node->definition;

  node->top = node->parent != CG_NONE ? self->nodes.items[node->parent].top : CG_EMPTY_STACK;
  if (node->parent != CG_NONE
      || !g_str_equal (cg_symbols_get_string (symbols, definition->name), "(root)"))
    cg_stacks_push (self->heap.stacks, &node->top, CG_CONTEXT_FRAME,
                    cg_namesakes_make_function (namesakes, definition, symbols), definition->file,
                    definition->file != CG_EMPTY_STRING ? definition->line : 0);
  if (node->size > 0)
    cg_builder_add_context_value (
        self->heap.builder, cg_stacks_find_leaf (self->heap.stacks, &node->top), 0, 0, node->size);
  else if (node->size < 0)
    cg_repairs_add_loss (&self->heap.repairs, node->json_line,
                         _ ("A size that is negative or no number is left out"));
}

static gboolean
finish (Reader *self, GError **error)
{
  g_auto (CgNamesakes) namesakes = { 0 };
  gboolean has_bytes = FALSE;

  if (!cg_limit_check (CG_LIMIT_CONTEXTS, self->nodes.length, error))
    return FALSE;
  for (gsize i = 0; i < self->nodes.length; i++)
    {
      Node *node = &self->nodes.items[i];

      node->definition = cg_v8_define (self->heap.stacks, node->name, find_url (self, node),
                                       node->line, node->column);
      cg_namesakes_add (&namesakes, &node->definition);
      has_bytes |= node->size > 0;
    }
  if (!has_bytes)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA,
                           _ ("V8’s heap profile holds no live memory. Record with a smaller "
                              "--heap-prof-interval."));
      return FALSE;
    }
  cg_heap_reading_add_event (&self->heap, CG_HEAP_HELD);
  cg_heap_reading_begin_part (&self->heap);
  for (gsize i = 0; i < self->nodes.length; i++)
    place_node (self, &self->nodes.items[i], &namesakes);
  return cg_builder_check_limits (self->heap.builder, error);
}

gboolean
cg_v8_heap_read (const CgReading *reading, GError **error)
{
  Reader self = { .open = CG_NONE };
  gboolean is_read;

  cg_heap_reading_init (&self.heap, reading->builder);
  is_read = cg_json_stream (reading, &(CgJsonListener){ routes, take, &self }, 1, error)
            && finish (&self, error);
  cg_heap_reading_clear (&self.heap);
  cg_vector_clear (&self.nodes);
  return is_read;
}
