#include "code/cg-unwinder.h"

#include <dwarf.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>

#define MAX_OPERANDS 16

static const CgProcessor processors[] = {
  { EM_X86_64, 17, 7, 6, 16, G_MAXUINT64 },
  { EM_AARCH64, 32, 31, 29, 30, ((guint64) 1 << 48) - 1 },
};

/* How to get a value. Nearly all are "at this distance from the frame's address", with no `ops`. */
typedef struct
{
  guint target; /* the register that it restores, or the one that the frame's address counts from */
  guint n_ops;
  guint64 offset;
  const Dwarf_Op *ops;
} Recipe;

struct _CgUnwindRule
{
  Recipe frame_address;
  gboolean is_signal_frame;
  gboolean is_outermost;
  gboolean is_frameless;
  guint n_recipes;
  Recipe recipes[]; /* followed by the operations that libdw does not keep */
};

const CgProcessor *
cg_processor_find (guint machine)
{
  for (gsize i = 0; i < G_N_ELEMENTS (processors); i++)
    if (processors[i].machine == machine)
      return &processors[i];
  return NULL;
}

/* A register without a rule keeps its value, whatever libdw's defaults say: they lose %rbx. */
static CgUnwindRule *
boil_down (Dwarf_Frame *frame, const CgProcessor *processor)
{
  Dwarf_Op short_ops[CG_MAX_REGISTERS][3];
  Recipe recipes[CG_MAX_REGISTERS];
  CgUnwindRule head = { .is_frameless = TRUE };
  gsize n_short = 0;
  CgUnwindRule *rule;
  Dwarf_Op *ops;
  size_t n_ops;
  bool is_signal_frame;

  if (dwarf_frame_info (frame, NULL, NULL, &is_signal_frame) != (int) processor->return_address
      || dwarf_frame_cfa (frame, &ops, &n_ops) != 0 || n_ops == 0)
    return NULL;
  head.is_signal_frame = is_signal_frame;
  head.frame_address = n_ops == 1 && ops->atom == DW_OP_bregx
                           ? (Recipe){ (guint) ops->number, 0, ops->number2, NULL }
                           : (Recipe){ 0, (guint) n_ops, 0, ops };
  for (guint i = 0; i < processor->n_registers; i++)
    {
      if (dwarf_frame_register (frame, (int) i, short_ops[i], &ops, &n_ops) != 0)
        return NULL;
      if (i == processor->return_address)
        {
          head.is_outermost = n_ops == 0 && ops != NULL;
          head.is_frameless = n_ops == 0 && ops == NULL;
        }
      if (n_ops == 0
          || (i == processor->stack_pointer && n_ops == 2 && ops[1].atom == DW_OP_stack_value))
        continue;
      if (n_ops == 2 && ops[0].atom == DW_OP_call_frame_cfa && ops[1].atom == DW_OP_plus_uconst)
        recipes[head.n_recipes++] = (Recipe){ i, 0, ops[1].number, NULL };
      else
        {
          recipes[head.n_recipes++] = (Recipe){ i, (guint) n_ops, 0, ops };
          n_short += ops == short_ops[i] ? n_ops : 0;
        }
    }

  rule = g_malloc (sizeof head + head.n_recipes * sizeof (Recipe) + n_short * sizeof (Dwarf_Op));
  *rule = head;
  ops = (Dwarf_Op *) (rule->recipes + head.n_recipes);
  for (guint i = 0; i < head.n_recipes; i++)
    {
      rule->recipes[i] = recipes[i];
      if (recipes[i].ops == short_ops[recipes[i].target])
        {
          rule->recipes[i].ops = memcpy (ops, recipes[i].ops, recipes[i].n_ops * sizeof *ops);
          ops += recipes[i].n_ops;
        }
    }
  return rule;
}

CgUnwindRule *
cg_unwind_rule_new (Dwarf_CFI *cfi, const CgProcessor *processor, guint64 address)
{
  Dwarf_Frame *frame;
  CgUnwindRule *rule;

  if (cfi == NULL || dwarf_cfi_addrframe (cfi, address, &frame) != 0)
    return NULL;
  rule = boil_down (frame, processor);
  free (frame);
  return rule;
}

gboolean
cg_unwind_rule_is_frameless (const CgUnwindRule *rule)
{
  return rule->is_frameless;
}

static inline CgStep
read_stack (const CgUnwinding *self, guint64 address, guint64 *value)
{
  const guint64 at = address - self->stack_start;

  if (at >= self->stack_size || self->stack_size - at < sizeof *value)
    return address >= self->stack_start ? CG_STEP_PAST_STACK : CG_STEP_LOST;
  memcpy (value, self->stack + at, sizeof *value);
  *value = GUINT64_FROM_LE (*value);
  return CG_STEP_TAKEN;
}

static inline CgStep
read_register (const CgUnwinding *self, guint64 number, guint64 offset, guint64 *value)
{
  if (number >= CG_MAX_REGISTERS || !(self->known >> number & 1))
    return CG_STEP_LOST;
  *value = self->registers[number] + offset;
  return CG_STEP_TAKEN;
}

static gboolean
combine (guint8 atom, guint64 *a, guint64 b)
{
  switch (atom)
    {
    case DW_OP_plus:
      *a += b;
      return TRUE;
    case DW_OP_minus:
      *a -= b;
      return TRUE;
    case DW_OP_mul:
      *a *= b;
      return TRUE;
    case DW_OP_and:
      *a &= b;
      return TRUE;
    case DW_OP_or:
      *a |= b;
      return TRUE;
    case DW_OP_shl:
      *a = b < 64 ? *a << b : 0;
      return TRUE;
    case DW_OP_ge:
      *a = (gint64) *a >= (gint64) b;
      return TRUE;
    case DW_OP_drop:
      return TRUE;
    default:
      return FALSE;
    }
}

/* Knows the operations of linkers' stubs, signal frames and realigned stacks. Unless the expression
 * says that it is a value, its result is an address. */
static CgStep
evaluate (const CgUnwinding *self, const Recipe *recipe, guint64 frame_address, guint64 *result,
          gboolean *is_value)
{
  guint64 operands[MAX_OPERANDS];
  CgStep step = CG_STEP_TAKEN;
  guint n = 0;

  for (const Dwarf_Op *op = recipe->ops; op < recipe->ops + recipe->n_ops; op++)
    {
      if (n == MAX_OPERANDS)
        return CG_STEP_LOST;
      *is_value = op->atom == DW_OP_stack_value || op->atom == DW_OP_regx;
      if (op->atom == DW_OP_call_frame_cfa)
        operands[n++] = frame_address;
      else if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
        operands[n++] = op->atom - DW_OP_lit0;
      else if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts)
        operands[n++] = op->number;
      else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
        step = read_register (self, op->atom - DW_OP_breg0, op->number, &operands[n++]);
      else if (op->atom == DW_OP_bregx || op->atom == DW_OP_regx)
        step = read_register (self, op->number, *is_value ? 0 : op->number2, &operands[n++]);
      else if (n > 0 && op->atom == DW_OP_plus_uconst)
        operands[n - 1] += op->number;
      else if (n > 0 && op->atom == DW_OP_deref)
        step = read_stack (self, operands[n - 1], &operands[n - 1]);
      else if (n > 1 && combine (op->atom, &operands[n - 2], operands[n - 1]))
        n--;
      else if (op->atom != DW_OP_stack_value)
        return CG_STEP_LOST;
      if (step != CG_STEP_TAKEN)
        return step;
    }
  if (n == 0)
    return CG_STEP_LOST;
  *result = operands[n - 1];
  return CG_STEP_TAKEN;
}

static inline CgStep
restore (const CgUnwinding *self, const Recipe *recipe, guint64 frame_address, guint64 *value)
{
  guint64 address = frame_address + recipe->offset;
  gboolean is_value = FALSE;
  const CgStep step = recipe->ops != NULL
                          ? evaluate (self, recipe, frame_address, &address, &is_value)
                          : CG_STEP_TAKEN;

  if (step != CG_STEP_TAKEN || is_value)
    {
      *value = address;
      return step;
    }
  /* In an epilogue the rules still point at what was popped, which is back in its register. */
  if (address < self->stack_start && recipe->target != self->processor->return_address)
    return read_register (self, recipe->target, 0, value);
  return read_stack (self, address, value);
}

/* Each step must go up the stack, but for that out of a leaf, so that unwinding ends. */
static CgStep
arrive (CgUnwinding *self, guint64 stack_pointer_before, gboolean is_interrupted)
{
  const CgProcessor *processor = self->processor;
  const guint64 stack_pointer = self->registers[processor->stack_pointer];

  if (self->registers[processor->return_address] == 0)
    return CG_STEP_OUTERMOST;
  if (stack_pointer < stack_pointer_before
      || (stack_pointer == stack_pointer_before && (!self->is_interrupted || is_interrupted)))
    return CG_STEP_LOST;
  self->pc = self->registers[processor->return_address] & processor->address_mask;
  self->is_interrupted = is_interrupted;
  return CG_STEP_TAKEN;
}

CgStep
cg_unwinding_step (CgUnwinding *self, const CgUnwindRule *rule)
{
  const CgProcessor *processor = self->processor;
  const guint64 stack_pointer = self->registers[processor->stack_pointer];
  guint64 values[CG_MAX_REGISTERS], frame_address = 0;
  guint32 known = self->known | 1U << processor->stack_pointer;
  gboolean is_value;
  CgStep step;

  if (rule->is_outermost)
    return CG_STEP_OUTERMOST;
  step = rule->frame_address.ops != NULL
             ? evaluate (self, &rule->frame_address, 0, &frame_address, &is_value)
             : read_register (self, rule->frame_address.target, rule->frame_address.offset,
                              &frame_address);
  if (step != CG_STEP_TAKEN)
    return step;
  if (rule->is_frameless && (!self->is_interrupted || !(known >> processor->return_address & 1)))
    return CG_STEP_LOST;
  for (guint i = 0; i < rule->n_recipes; i++)
    {
      const guint target = rule->recipes[i].target;

      values[i] = 0;
      step = restore (self, &rule->recipes[i], frame_address, &values[i]);
      if (step != CG_STEP_TAKEN && target == processor->return_address)
        return step;
      known = step == CG_STEP_TAKEN ? known | 1U << target : known & ~(1U << target);
    }
  self->registers[processor->stack_pointer] = frame_address;
  for (guint i = 0; i < rule->n_recipes; i++)
    self->registers[rule->recipes[i].target] = values[i];
  self->known = known;
  return arrive (self, stack_pointer, rule->is_signal_frame);
}

CgStep
cg_unwinding_follow_frame_pointer (CgUnwinding *self)
{
  const CgProcessor *processor = self->processor;
  const guint64 stack_pointer = self->registers[processor->stack_pointer];
  guint64 record = 0, saved = 0, return_address = 0;
  CgStep step = read_register (self, processor->frame_pointer, 0, &record);

  if (step == CG_STEP_TAKEN && (record < stack_pointer || record % sizeof record != 0))
    step = CG_STEP_LOST;
  if (step == CG_STEP_TAKEN)
    step = read_stack (self, record, &saved);
  if (step == CG_STEP_TAKEN)
    step = read_stack (self, record + sizeof record, &return_address);
  if (step != CG_STEP_TAKEN || return_address == 0)
    return step != CG_STEP_TAKEN ? step : CG_STEP_LOST;
  self->registers[processor->frame_pointer] = saved;
  self->registers[processor->return_address] = return_address;
  self->registers[processor->stack_pointer] = record + 2 * sizeof record;
  self->known = 1U << processor->frame_pointer | 1U << processor->return_address
                | 1U << processor->stack_pointer;
  return arrive (self, stack_pointer, FALSE);
}
