/* Steps from a frame to its caller, in a copy of a stack, on x86-64 and AArch64.
 *
 * The call frame information at an address is boiled down to a rule once. A rule is immutable and
 * knows no process, so all threads and all processes that run the binary share it. */
#pragma once

#include <elfutils/libdw.h>
#include <glib.h>

#define CG_MAX_REGISTERS 32

/* Registers go by their DWARF numbers. */
typedef struct
{
  guint machine; /* an EM_ constant of <elf.h> */
  guint n_registers;
  guint stack_pointer;
  guint frame_pointer;
  guint return_address;
  guint64 address_mask; /* takes the signature off a return address */
} CgProcessor;

/* Returns NULL for a processor whose stacks cannot be unwound. */
const CgProcessor *cg_processor_find (guint machine);

typedef struct
{
  const CgProcessor *processor;
  guint64 pc;
  gboolean is_interrupted; /* `pc` is the next instruction to run, and no return address */
  guint64 registers[CG_MAX_REGISTERS];
  guint32 known; /* a bit for each register */

  const guint8 *stack; /* borrowed; little-endian */
  guint64 stack_start;
  guint64 stack_size;
} CgUnwinding;

typedef enum
{
  CG_STEP_TAKEN,
  CG_STEP_OUTERMOST,  /* the frame has no caller */
  CG_STEP_PAST_STACK, /* the copy of the stack is too short */
  CG_STEP_LOST,
} CgStep;

typedef struct _CgUnwindRule CgUnwindRule;

/* Returns NULL if @cfi, which may be NULL, has no rule at @address. The rule borrows from @cfi.
 * Free it with g_free(). */
CgUnwindRule *cg_unwind_rule_new (Dwarf_CFI *cfi, const CgProcessor *processor, guint64 address);
/* Whether the return address is still in its register, as it is in a leaf on AArch64. */
gboolean cg_unwind_rule_is_frameless (const CgUnwindRule *rule);

CgStep cg_unwinding_step (CgUnwinding *self, const CgUnwindRule *rule);
/* For code without rules, such as that of a JIT. */
CgStep cg_unwinding_follow_frame_pointer (CgUnwinding *self);
