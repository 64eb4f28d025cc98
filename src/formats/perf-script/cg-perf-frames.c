#include "formats/perf-script/cg-perf-frames.h"

/* No chain of inlined functions is longer. */
#define MAX_CHAIN 200

typedef struct
{
  CgPerfFrames *frames;
  CgSymbols *symbols;
  CgStackTop top;
  CgId caller; /* the name of the innermost frame so far whose name is its own */
} Stack;

void
cg_perf_frames_clear (CgPerfFrames *self)
{
  cg_vector_clear (&self->printed);
  cg_vector_clear (&self->lambda_names);
  cg_id_map_clear (&self->lone_addresses);
  cg_id_map_clear (&self->lambdas);
}

/* What has no linkage name comes without its scope. These would then stand for many functions. */
static inline gboolean
is_bare (const char *name)
{
  return cg_skip_prefix (name, "operator()") != NULL || cg_skip_prefix (name, "{closure") != NULL
         || cg_skip_prefix (name, "{{closure}}") != NULL
         || (name[0] == '_' && name[1] == 'M' && strcmp (name, "_M_invoke") == 0);
}

/* @depth counts the bare names since the caller, from 1. */
static CgId
qualify (Stack *self, CgId name, guint depth)
{
  CgPerfFrames *frames = self->frames;
  const guint64 key = cg_hash_mix (cg_id_pair (name, self->caller), 0) + depth;

  if (cg_id_map_add (&frames->lambdas, key))
    {
      g_autoptr (GString) text = g_string_new (cg_symbols_get_string (self->symbols, name));

      if (depth > 1)
        g_string_append_printf (text, " #%u", depth);
      g_string_append_printf (text, " [from %s]",
                              cg_symbols_get_string (self->symbols, self->caller));
      cg_vector_push (&frames->lambda_names,
                      cg_symbols_intern (self->symbols, text->str, text->len));
    }
  return frames->lambda_names.items[cg_id_map_find (&frames->lambdas, key)];
}

/* perf names an inlined function's object only in some stacks, and it is still one function. */
static CgId
find_function (CgSymbols *symbols, CgId name, CgId object, gboolean is_inlined)
{
  const CgId first = symbols->function_of_name.items[name];

  if (first != CG_NONE && is_inlined && object == CG_EMPTY_STRING)
    return first;
  if (first != CG_NONE && symbols->functions.items[first].object == CG_EMPTY_STRING
      && symbols->functions.items[first].file == CG_EMPTY_STRING
      && cg_symbols_find_function (symbols, name, CG_EMPTY_STRING, object) == CG_NONE)
    symbols->functions.items[first].object = object;
  return cg_symbols_add_function (symbols, name, CG_EMPTY_STRING, object);
}

/* Pushes the frames of one address, from @outer inwards to @inner. */
static void
push_chain (Stack *self, const CgPrintedFrame *inner, const CgPrintedFrame *outer)
{
  CgId object = CG_EMPTY_STRING;
  guint n_bare = 0;

  for (const CgPrintedFrame *frame = inner; frame <= outer; frame++)
    object = frame->object != CG_EMPTY_STRING ? frame->object : object;
  for (gsize i = (gsize) (outer - inner) + 1; i-- > 0;)
    {
      const CgPrintedFrame *frame = &inner[i];
      CgId name = frame->name;

      if (frame != outer && !frame->is_inlined)
        continue;
      if (self->caller != CG_NONE && is_bare (cg_symbols_get_string (self->symbols, name)))
        name = qualify (self, name, ++n_bare);
      else
        {
          self->caller = name;
          n_bare = 0;
        }
      cg_stacks_push (
          self->frames->stacks, &self->top, frame != outer ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME,
          find_function (self->symbols, name, object, frame->is_inlined), frame->file, frame->line);
    }
}

static inline gboolean
are_alike (const CgPrintedFrame *a, const CgPrintedFrame *b)
{
  return a->name == b->name && a->is_inlined == b->is_inlined && a->line == b->line;
}

/* Recursion repeats an address, and with it the whole chain. Returns the length of one. */
static gsize
find_period (const CgPrintedFrame *run, gsize length)
{
  for (gsize period = 1; period <= MIN (length / 2, MAX_CHAIN); period++)
    {
      gsize i = period;

      while (length % period == 0 && i < length && are_alike (&run[i], &run[i - period]))
        i++;
      if (i == length)
        return period;
    }
  return length;
}

/* Two equal frames are a function that called itself, or one with a nameless function inlined in
 * it. If it did call itself there, what that address calls is the function again, or it has been
 * seen there only once. */
static gboolean
is_false_twin (const CgPerfFrames *self, const CgPrintedFrame *run, gsize length)
{
  return length == 2 && (run == self->printed.items || run[-1].name != run->name)
         && cg_id_map_find (&self->lone_addresses, run->address) == CG_NONE;
}

/* Pushes frames that share an address. */
static void
push_run (Stack *self, const CgPrintedFrame *run, gsize length)
{
  CgPerfFrames *frames = self->frames;
  gsize period = length;

  if (length > 1)
    {
      period = find_period (run, length);
      /* Without any sign of inlining, equal addresses say nothing, as when they are all 0. */
      if (!frames->has_inlining || run->address == 0)
        period = 1;
      else if (period == 1 && is_false_twin (frames, run, length))
        period = 2;
    }
  if (frames->has_inlining && length % 2 == 1 && period == 1)
    cg_id_map_add (&frames->lone_addresses, run->address);
  for (; length > 0; length -= period)
    push_chain (self, run + length - period, run + length - 1);
}

CgId
cg_perf_frames_take_leaf (CgPerfFrames *self)
{
  const CgPrintedFrame *printed = self->printed.items;
  Stack stack = { self, cg_builder_get_symbols (cg_stacks_get_builder (self->stacks)),
                  CG_EMPTY_STACK, CG_NONE };

  for (gsize i = 0; !self->has_inlining && i < self->printed.length; i++)
    self->has_inlining = printed[i].is_inlined;
  for (gsize end = self->printed.length, first; end > 0; end = first)
    {
      for (first = end - 1; first > 0 && printed[first - 1].address == printed[first].address;)
        first--;
      push_run (&stack, printed + first, end - first);
    }
  self->printed.length = 0;
  return cg_stacks_find_leaf (self->stacks, &stack.top);
}
