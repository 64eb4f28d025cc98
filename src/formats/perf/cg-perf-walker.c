#include "formats/perf/cg-perf-walker.h"

#include "formats/perf/cg-perf-limits.h"

#include <elf.h>

#define N_RECENT 8
#define NO_REGISTER 0xff
#define PC 0xfe
#define N_RECORDED_REGISTERS 33
/* The dynamic linker starts with a few instructions that have no rule. */
#define ENTRY_BYTES 128

typedef struct
{
  CgPerfLookup lookup;
  CgBinary *binary;
} Recent;

struct _CgPerfWalker
{
  CgPerfRecording *recording;
  CgPerfStackTree *tree;
  const CgProcessor *processor; /* or NULL */
  Recent recent[N_RECENT];
  guint n_lookups;

  const CgPerfFields *sample;
  CgIdVector places; /* the innermost first */
};

CgPerfWalker *
cg_perf_walker_new (CgPerfRecording *recording, CgPerfStackTree *tree)
{
  CgPerfWalker *self = g_new0 (CgPerfWalker, 1);

  self->recording = recording;
  self->tree = tree;
  self->processor = cg_processor_find (cg_perf_header_get_machine (recording->header));
  return self;
}

void
cg_perf_walker_free (CgPerfWalker *self)
{
  cg_vector_clear (&self->places);
  g_free (self);
}

static const Recent *
look_up (CgPerfWalker *self, guint64 address)
{
  CgPerfObjects *objects = self->recording->objects;
  Recent *recent = self->recent;

  for (; recent < self->recent + N_RECENT; recent++)
    if (cg_perf_lookup_holds (&recent->lookup, self->sample->process, address, self->sample->time))
      return recent;
  recent = &self->recent[self->n_lookups++ % N_RECENT];
  recent->lookup = cg_perf_processes_look_up (self->recording->processes, self->sample->process,
                                              address, self->sample->time);
  recent->binary = recent->lookup.mapping != NULL ? cg_perf_objects_open (
                       objects, cg_perf_objects_get (objects, recent->lookup.mapping->object))
                                                  : NULL;
  return recent;
}

static CgId
find_place (CgPerfWalker *self, CgId object, guint64 address, gboolean needs_rule)
{
  return cg_perf_stack_tree_find_place (self->tree, self->recording->objects, object, address,
                                        needs_rule);
}

/* Returns CG_NONE if the process has no code at @address. */
static CgId
find_user_place (CgPerfWalker *self, guint64 address, gboolean needs_rule)
{
  const Recent *found = look_up (self, address);
  const CgPerfMapping *mapping = found->lookup.mapping;

  if (mapping == NULL || mapping->object == CG_PERF_NOWHERE)
    return CG_NONE;
  if (cg_perf_objects_get (self->recording->objects, mapping->object)->kind != CG_PERF_JIT)
    address = address - mapping->start + mapping->offset;
  if (found->binary != NULL && !cg_binary_locate_offset (found->binary, address, &address))
    return CG_NONE;
  return find_place (self, mapping->object, address, needs_rule);
}

static gboolean
read_registers (const CgPerfWalker *self, CgUnwinding *state)
{
  /* From perf's numbers to DWARF's. Those of AArch64 are the same, with the PC last. */
  static const guint8 x86_64[] = { 0,           3,           2,           1,           4,
                                   5,           6,           7,           PC,          NO_REGISTER,
                                   NO_REGISTER, NO_REGISTER, NO_REGISTER, NO_REGISTER, NO_REGISTER,
                                   NO_REGISTER, 8,           9,           10,          11,
                                   12,          13,          14,          15 };
  const guint64 recorded =
      self->recording->header->events.items[self->sample->event].user_registers;
  CgPerfCursor values = self->sample->registers;

  state->processor = self->processor;
  state->pc = state->known = 0;
  state->is_interrupted = TRUE;
  if (self->processor == NULL || self->sample->abi != PERF_SAMPLE_REGS_ABI_64)
    return FALSE;
  for (guint i = 0; i < N_RECORDED_REGISTERS; i++)
    if (recorded >> i & 1)
      {
        const guint64 value = cg_perf_take_64 (&values);
        const guint number = self->processor->machine == EM_AARCH64
                                 ? (i < CG_MAX_REGISTERS ? i : PC)
                             : i < G_N_ELEMENTS (x86_64) ? x86_64[i]
                                                         : NO_REGISTER;

        if (number == PC)
          state->pc = value;
        else if (number != NO_REGISTER)
          {
            state->registers[number] = value;
            state->known |= 1U << number;
          }
      }
  /* On x86-64 the column of the return address is the instruction pointer, which stubs ask for. */
  if (self->processor->machine == EM_X86_64)
    {
      state->registers[self->processor->return_address] = state->pc;
      state->known |= 1U << self->processor->return_address;
    }
  return TRUE;
}

/* Without its binary, a frame pointer may be that of any outer function, and so invent a call. */
static CgStep
step_out (const CgPerfWalker *self, CgUnwinding *state, const CgPerfKnownPlace *place)
{
  const CgPerfObject *object = cg_perf_objects_get (self->recording->objects, place->object);

  if (object->binary != NULL && cg_binary_get_machine (object->binary) != self->processor->machine)
    return CG_STEP_LOST;
  if (place->rule != NULL)
    return cg_unwinding_step (state, place->rule);
  if (object->binary != NULL && place->address - cg_binary_get_entry (object->binary) < ENTRY_BYTES)
    return CG_STEP_OUTERMOST;
  return object->lack == NULL ? cg_unwinding_follow_frame_pointer (state) : CG_STEP_LOST;
}

/* A return address may be the first of the next function, so the byte before it stands for a call.
 */
static CgPerfEnding
unwind (CgPerfWalker *self)
{
  CgStep step = CG_STEP_TAKEN;
  CgUnwinding state;

  if (!read_registers (self, &state) || !(state.known >> self->processor->stack_pointer & 1))
    return CG_PERF_LOST;
  state.stack = self->sample->stack.next;
  state.stack_start = state.registers[self->processor->stack_pointer];
  state.stack_size = cg_perf_count_left (&self->sample->stack);
  while (step == CG_STEP_TAKEN && self->places.length < CG_PERF_MAX_FRAMES)
    {
      const CgId place = find_user_place (self, state.pc - !state.is_interrupted, TRUE);

      if (place == CG_NONE)
        break;
      cg_vector_push (&self->places, place);
      step = step_out (self, &state, &self->tree->places.items[place]);
    }
  if (step == CG_STEP_OUTERMOST)
    return CG_PERF_WHOLE;
  /* A shorter copy holds all that was there to copy. */
  return step == CG_STEP_PAST_STACK
                 && state.stack_size
                        >= self->recording->header->events.items[self->sample->event].stack_bytes
             ? CG_PERF_PAST_STACK
             : CG_PERF_LOST;
}

/* A leaf on AArch64 keeps its return address in a register, which perf records beside the chain. */
static void
add_caller_of_leaf (CgPerfWalker *self, guint64 ip)
{
  CgUnwinding state;
  CgId place;

  if (!read_registers (self, &state) || !(state.known >> self->processor->return_address & 1)
      || (place = find_user_place (self, ip, TRUE)) == CG_NONE
      || self->tree->places.items[place].rule == NULL
      || !cg_unwind_rule_is_frameless (self->tree->places.items[place].rule))
    return;
  place = find_user_place (
      self, (state.registers[self->processor->return_address] & self->processor->address_mask) - 1,
      FALSE);
  if (place != CG_NONE)
    cg_vector_push (&self->places, place);
}

/* Markers in the chain say whose addresses follow. Returns whether it goes into the program. */
static gboolean
follow_chain (CgPerfWalker *self, gboolean with_user_frames)
{
  guint64 context = self->sample->mode == PERF_RECORD_MISC_KERNEL ? (guint64) PERF_CONTEXT_KERNEL
                                                                  : (guint64) PERF_CONTEXT_USER;
  gboolean is_first = TRUE, has_user_frames = FALSE;

  for (CgPerfCursor chain = self->sample->chain; cg_perf_count_left (&chain) > 0;)
    {
      const guint64 ip = cg_perf_take_64 (&chain);
      CgId place = CG_NONE;

      if (ip >= (guint64) PERF_CONTEXT_MAX)
        {
          context = ip;
          is_first = TRUE;
          continue;
        }
      if (context == (guint64) PERF_CONTEXT_KERNEL && self->sample->mode == PERF_RECORD_MISC_KERNEL)
        place = find_place (self, CG_PERF_KERNEL, ip - !is_first, FALSE);
      else if (context == (guint64) PERF_CONTEXT_USER && with_user_frames)
        {
          has_user_frames = TRUE;
          place = find_user_place (self, ip - !is_first, FALSE);
          /* What a function without a frame pointer left in that register leads astray. */
          if (place == CG_NONE && !(is_first && self->sample->mode == PERF_RECORD_MISC_USER))
            break;
          if (place == CG_NONE)
            place = find_place (self, CG_PERF_NOWHERE, 0, FALSE);
        }
      if (place != CG_NONE)
        cg_vector_push (&self->places, place);
      if (is_first && has_user_frames && self->sample->abi != PERF_SAMPLE_REGS_ABI_NONE)
        add_caller_of_leaf (self, ip);
      is_first = FALSE;
    }
  return has_user_frames;
}

/* The cost is where the sample says, which for a precise event is not where its registers are. */
static void
set_leaf (CgPerfWalker *self)
{
  const gboolean is_kernel = self->sample->mode == PERF_RECORD_MISC_KERNEL;
  CgId leaf = CG_NONE;

  if (is_kernel)
    leaf = find_place (self, CG_PERF_KERNEL, self->sample->ip, FALSE);
  else if (self->sample->mode == PERF_RECORD_MISC_USER)
    leaf = find_user_place (self, self->sample->ip, FALSE);
  if (leaf == CG_NONE)
    leaf = find_place (self, CG_PERF_NOWHERE, 0, FALSE);
  if (self->places.length == 0
      || (self->tree->places.items[self->places.items[0]].object == CG_PERF_KERNEL) != is_kernel)
    {
      cg_vector_push (&self->places, leaf);
      memmove (self->places.items + 1, self->places.items, (self->places.length - 1) * sizeof leaf);
    }
  self->places.items[0] = leaf;
}

CgId
cg_perf_walker_walk (CgPerfWalker *self, const CgPerfFields *sample, CgPerfEnding *ending)
{
  const guint64 type = self->recording->header->events.items[sample->event].sample_type;
  const gboolean has_copy =
      (type & PERF_SAMPLE_STACK_USER) && sample->abi != PERF_SAMPLE_REGS_ABI_NONE;

  self->sample = sample;
  self->places.length = 0;
  *ending = CG_PERF_WHOLE;
  if (sample->mode == PERF_RECORD_MISC_KERNEL || sample->mode == PERF_RECORD_MISC_USER)
    {
      if (follow_chain (self, !has_copy))
        *ending = CG_PERF_CHAINED;
      if (has_copy)
        *ending = unwind (self);
    }
  set_leaf (self);
  return cg_perf_stack_tree_add (self->tree, self->places.items, self->places.length);
}
