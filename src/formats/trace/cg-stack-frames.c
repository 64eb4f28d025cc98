#include "formats/trace/cg-stack-frames.h"

#include "formats/json/cg-json-stops.h"

#include <glib/gi18n.h>

typedef enum
{
  UNDEFINED,
  DEFINED,
  BROKEN, /* its way to a root has a gap or a circle, or is being followed */
  PLACED,
} State;

typedef struct
{
  State state;
  CgId name;
  CgId parent; /* CG_NONE for a root */
  CgId context;
} Frame;

struct _CgStackFrames
{
  CgStacks *stacks;
  CgRepairs *repairs;
  CgSymbols *ids; /* numbered as the frames are */
  CG_VECTOR (Frame) frames;
  CgId current;
  CgIdVector way;
};

static const CgJsonRoute routes[] = {
  { CG_AT_TOP, "stackFrames", CG_AT_STACK_FRAMES },
  { CG_AT_STACK_FRAMES, cg_json_any_key, CG_AT_STACK_FRAMES_ENTRY },
  { CG_AT_STACK_FRAMES_ENTRY, "name", CG_AT_STACK_FRAMES_NAME },
  { CG_AT_STACK_FRAMES_ENTRY, "parent", CG_AT_STACK_FRAMES_PARENT },
  { 0 },
};

CgStackFrames *
cg_stack_frames_new (CgStacks *stacks, CgRepairs *repairs)
{
  return g_memdup2 (&(CgStackFrames){ stacks, repairs, .ids = cg_symbols_new () },
                    sizeof (CgStackFrames));
}

void
cg_stack_frames_free (CgStackFrames *self)
{
  cg_symbols_unref (self->ids);
  cg_vector_clear (&self->frames);
  cg_vector_clear (&self->way);
  g_free (self);
}

CgId
cg_stack_frames_find (CgStackFrames *self, CgSpan id)
{
  const CgId frame =
      cg_symbols_intern (self->ids, id.start, strnlen (id.start, cg_span_length (id)));

  while (self->frames.length <= frame)
    cg_vector_push (&self->frames, ((Frame){ .parent = CG_NONE }));
  return frame;
}

static void
take (gpointer data, const CgJsonValue *value)
{
  CgStackFrames *self = data;
  const CgSpan text = cg_json_get_text (value);

  if (value->token == CG_JSON_KEY)
    self->current = cg_stack_frames_find (self, value->text);
  else if (value->stop == CG_AT_STACK_FRAMES_ENTRY && value->token == CG_JSON_CLOSE)
    self->frames.items[self->current].state = DEFINED;
  else if (value->stop == CG_AT_STACK_FRAMES_NAME)
    self->frames.items[self->current].name = cg_stacks_intern (self->stacks, text);
  else if (value->stop == CG_AT_STACK_FRAMES_PARENT && cg_span_length (text) > 0)
    {
      const CgId parent = cg_stack_frames_find (self, text);

      self->frames.items[self->current].parent = parent;
    }
}

CgJsonListener
cg_stack_frames_listen (CgStackFrames *self)
{
  return (CgJsonListener){ routes, take, self };
}

/* Returns CG_NONE if the frame has no way to a root. */
static CgId
find_context (CgStackFrames *self, CgId leaf)
{
  CgBuilder *builder = cg_stacks_get_builder (self->stacks);
  Frame *frames = self->frames.items;
  CgId id, context;

  self->way.length = 0;
  for (id = leaf; id != CG_NONE && frames[id].state == DEFINED; id = frames[id].parent)
    {
      frames[id].state = BROKEN;
      cg_vector_push (&self->way, id);
    }
  if (id != CG_NONE && frames[id].state != PLACED)
    return CG_NONE;
  for (context = id != CG_NONE ? frames[id].context : CG_NONE; self->way.length > 0;)
    {
      Frame *frame = &frames[self->way.items[--self->way.length]];
      const CgId function = cg_symbols_add_function (cg_builder_get_symbols (builder), frame->name,
                                                     CG_EMPTY_STRING, CG_EMPTY_STRING);

      frame->state = PLACED;
      frame->context = context =
          cg_builder_add_context (builder, &(CgContext){ .parent = context, .function = function });
    }
  return context;
}

void
cg_stack_frames_add_samples (CgStackFrames *self, const CgStackSampleVector *samples, CgId track,
                             gboolean has_weights)
{
  CgId event = CG_NONE;

  if (has_weights)
    {
      cg_stacks_find_event (self->stacks, cg_span_of ("samples"), CG_UNIT_COUNT, 1);
      event = cg_stacks_find_event (self->stacks, cg_span_of ("weight"), CG_UNIT_COUNT, 1e-3);
    }
  for (gsize i = 0; i < samples->length; i++)
    {
      const CgStackSample *sample = &samples->items[i];
      const CgId context = find_context (self, sample->frame);
      const CgCost weight = !has_weights                        ? 0
                            : sample->weight != CG_COST_UNKNOWN ? sample->weight
                                                                : 1000;

      if (context == CG_NONE)
        cg_repairs_add_loss (self->repairs, sample->line,
                             _ ("A sample whose stack is not in “stackFrames” is left out"));
      else if (sample->time == CG_COST_UNKNOWN)
        cg_stacks_add (self->stacks, track, context, event, weight, 1);
      else
        cg_stacks_add_sample (self->stacks, track, context, event, weight, sample->time);
    }
}
