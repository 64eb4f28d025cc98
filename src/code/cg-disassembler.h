/* Decodes x86-64 and AArch64 code, on any host. One thread uses it at a time. */
#pragma once

#include "code/cg-binary.h"

typedef struct _CgDisassembler CgDisassembler;

typedef struct
{
  guint size;
  char *text;     /* belongs to the caller */
  guint64 target; /* of a direct jump or call; otherwise 0 */
  gboolean is_call;
} CgInstruction;

/* Borrows @binary. Fails for other processors. */
CgDisassembler *cg_disassembler_new (CgBinary *binary, gboolean intel_syntax, GError **error);
void cg_disassembler_free (CgDisassembler *self);
/* Returns FALSE if no known instruction is at @address. */
gboolean cg_disassembler_decode (CgDisassembler *self, guint64 address, CgInstruction *instruction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgDisassembler, cg_disassembler_free)
