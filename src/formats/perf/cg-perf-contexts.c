#include "formats/perf/cg-perf-contexts.h"

#include "base/cg-text.h"

/* A process id in the name would keep two runs from being compared. */
#define JIT_OBJECT "[jit]"

/* A frame with its strings in the profile. */
typedef struct
{
  CgId function;
  CgId file;
  guint32 line;
  gboolean is_start;
} Frame;

typedef struct
{
  CgId context; /* of its innermost function; CG_NONE until it is made */
  CgId leaf;
  gboolean reaches_start;
} Node;

struct _CgPerfContexts
{
  CgPerfRecording *recording;
  CgBuilder *builder;
  CgSymbols *symbols;
  Frame **frames;      /* for each object, once it is used; the function is CG_NONE until then */
  Node **nodes;        /* for each tree */
  GHashTable *strings; /* from the address of a string to its id, as the names are long */
  CgIdVector pending;
  gboolean has_chains; /* of frame pointers, in programs */
};

CgPerfContexts *
cg_perf_contexts_new (CgPerfRecording *recording)
{
  CgPerfContexts *self = g_new0 (CgPerfContexts, 1);

  self->recording = recording;
  self->builder = recording->reading->builder;
  self->symbols = cg_builder_get_symbols (self->builder);
  self->frames = g_new0 (Frame *, recording->objects->all->len);
  self->nodes = g_new0 (Node *, recording->n_threads);
  self->strings = g_hash_table_new (NULL, NULL);
  for (gsize i = 0; i < recording->header->events.length; i++)
    self->has_chains |= (recording->header->events.items[i].sample_type
                         & (PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_STACK_USER))
                        == PERF_SAMPLE_CALLCHAIN;
  for (guint i = 0; i < recording->n_threads; i++)
    self->nodes[i] = (Node *) cg_ids_new_unset (recording->trees[i].nodes.length * sizeof (Node)
                                                / sizeof (CgId));
  return self;
}

void
cg_perf_contexts_free (CgPerfContexts *self)
{
  for (guint i = 0; i < self->recording->objects->all->len; i++)
    g_free (self->frames[i]);
  for (guint i = 0; i < self->recording->n_threads; i++)
    g_free (self->nodes[i]);
  g_free (self->frames);
  g_free (self->nodes);
  g_hash_table_unref (self->strings);
  cg_vector_clear (&self->pending);
  g_free (self);
}

static CgId
intern (CgPerfContexts *self, const char *text)
{
  CgId string = *text != '\0' ? GPOINTER_TO_UINT (g_hash_table_lookup (self->strings, text)) : 0;

  if (string == CG_EMPTY_STRING && *text != '\0')
    {
      string = cg_symbols_intern (self->symbols, text, strlen (text));
      g_hash_table_insert (self->strings, (gpointer) text, GUINT_TO_POINTER (string));
    }
  return string;
}

/* A chain of frame pointers is whole if it gets to one of these. In the C library, those that call
 * main() and a thread's function have no symbol of their own. */
static gboolean
is_start (const CgPerfObject *object, const CgPerfPlace *place, const char *name)
{
  static const char *const names[] = { "main",  "_start", "_dl_start",      "start_thread",
                                       "clone", "clone3", "g_thread_proxy", NULL };
  static const char *const prefixes[] = { "__libc_start_",
                                          "std::thread::_State_impl<",
                                          "std::__1::__thread_proxy",
                                          "std::rt::lang_start",
                                          "std::sys::backtrace::__rust_begin_short_backtrace",
                                          "runtime.goexit" };
  const char *file = place->is_named ? NULL : cg_text_get_basename (object->path);

  if (file != NULL)
    return g_str_has_prefix (file, "libc.so") || g_str_has_prefix (file, "ld-");
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return g_strv_contains (names, name);
}

static void
start_object (CgPerfContexts *self, CgId id)
{
  const CgPerfObject *object = cg_perf_objects_get (self->recording->objects, id);
  const char *build_id =
      object->binary != NULL ? cg_binary_get_build_id (object->binary) : object->build_id;

  self->frames[id] =
      (Frame *) cg_ids_new_unset (object->frames.length * sizeof (Frame) / sizeof (CgId));
  if (build_id != NULL)
    cg_symbols_add_build (self->symbols,
                          (CgBuild){ intern (self, object->path), intern (self, build_id) });
}

/* Lends the frames of a place, the outermost first. */
static const Frame *
get_frames (CgPerfContexts *self, const CgPerfKnownPlace *known, const CgPerfPlace **place)
{
  const CgPerfObject *object = cg_perf_objects_get (self->recording->objects, known->object);
  const char *path = object->kind == CG_PERF_JIT ? JIT_OBJECT : object->path;
  Frame *frames;

  *place = &object->places.items[known->place];
  if (self->frames[known->object] == NULL)
    start_object (self, known->object);
  frames = self->frames[known->object] + (*place)->first_frame;
  for (CgId i = frames->function == CG_NONE ? 0 : (*place)->n_frames; i < (*place)->n_frames; i++)
    {
      const CgCodeFrame *found = &object->frames.items[(*place)->first_frame + i];
      const CgId name = intern (self, found->function);
      const CgId file = intern (self, found->function_file);
      const CgId holder = intern (self, (*place)->module != NULL ? (*place)->module : path);

      frames[i] =
          (Frame){ cg_symbols_add_function (self->symbols, name, file, holder),
                   found->line > 0 ? intern (self, found->file) : CG_EMPTY_STRING, found->line,
                   i == 0 && self->has_chains && is_start (object, *place, found->function) };
    }
  return frames;
}

static const CgPerfKnownPlace *
get_known_place (const CgPerfStackTree *tree, CgId node)
{
  return &tree->places.items[tree->nodes.items[node].known_place];
}

/* A context that stands at @node's instruction, inside its innermost function. */
static CgContext
stand_at (CgPerfContexts *self, guint tree, CgId node, CgContextKind kind)
{
  const CgPerfPlace *place;
  const Frame *frames =
      get_frames (self, get_known_place (&self->recording->trees[tree], node), &place);
  const Frame *frame = &frames[place->n_frames - 1];

  return (CgContext){
    self->nodes[tree][node].context, frame->function, frame->file, frame->line, .kind = kind,
    .address = place->code_address
  };
}

/* Two frames of one function are no recursion where the compiler has split it, nor where the whole
 * kernel goes by one name. The inner frame then takes the place of the outer. */
static void
merge_with_caller (CgPerfContexts *self, CgContext *context)
{
  CgId n_contexts;
  const CgContext *contexts =
      cg_profile_get_contexts (cg_builder_get_profile (self->builder), &n_contexts);

  if (context->parent != CG_NONE && contexts[context->parent].function == context->function)
    {
      *context = contexts[context->parent];
      context->kind = CG_CONTEXT_FRAME;
    }
}

static void
make_node (CgPerfContexts *self, guint tree, CgId id)
{
  const CgPerfKnownPlace *known = get_known_place (&self->recording->trees[tree], id);
  const CgId parent = self->recording->trees[tree].nodes.items[id].parent;
  CgContext context = parent != CG_NONE ? stand_at (self, tree, parent, CG_CONTEXT_FRAME)
                                        : (CgContext){ CG_NONE, .kind = CG_CONTEXT_FRAME };
  const CgPerfPlace *place;
  const Frame *frames = get_frames (self, known, &place);
  Node *node = &self->nodes[tree][id];

  context.function = frames->function;
  if (place->is_in_piece || (known->object == CG_PERF_KERNEL && !place->is_named))
    merge_with_caller (self, &context);
  node->context = cg_builder_add_context (self->builder, &context);
  for (CgId i = 1; i < place->n_frames; i++)
    node->context = cg_builder_add_context (
        self->builder, &(CgContext){ node->context, frames[i].function, frames[i - 1].file,
                                     frames[i - 1].line, .kind = CG_CONTEXT_INLINED });
  node->reaches_start = (parent != CG_NONE && self->nodes[tree][parent].reaches_start)
                        || (frames->is_start && (place->is_named || parent == CG_NONE));
}

CgPerfLeaf
cg_perf_contexts_find (CgPerfContexts *self, guint tree, CgId node)
{
  const CgPerfStackTree *stacks = &self->recording->trees[tree];
  const CgPerfKnownPlace *known = get_known_place (stacks, node);
  const gboolean is_named = cg_perf_objects_get (self->recording->objects, known->object)
                                ->places.items[known->place]
                                .is_named;
  Node *nodes = self->nodes[tree];

  if (nodes[node].leaf == CG_NONE)
    {
      CgContext leaf;

      for (CgId outer = node; outer != CG_NONE && nodes[outer].context == CG_NONE;
           outer = stacks->nodes.items[outer].parent)
        cg_vector_push (&self->pending, outer);
      while (self->pending.length > 0)
        make_node (self, tree, self->pending.items[--self->pending.length]);
      leaf = stand_at (self, tree, node, CG_CONTEXT_STATEMENT);
      nodes[node].leaf = leaf.line > 0 || leaf.address != 0
                             ? cg_builder_add_context (self->builder, &leaf)
                             : nodes[node].context;
    }
  return (CgPerfLeaf){ nodes[node].leaf, known->object, is_named,
                       nodes[node].reaches_start
                           && (is_named || stacks->nodes.items[node].parent != CG_NONE) };
}
