#include "code/cg-disassembler.h"

#include "model/cg-error.h"

#include <capstone.h>
#include <elf.h>
#include <glib/gi18n.h>

struct _CgDisassembler
{
  CgBinary *binary;
  csh handle;
  cs_insn *decoded;
  gboolean is_x86;
};

/* Capstone sets up its tables on first use, without a lock. */
G_LOCK_DEFINE_STATIC (capstone);

CgDisassembler *
cg_disassembler_new (CgBinary *binary, gboolean intel_syntax, GError **error)
{
  const guint machine = cg_binary_get_machine (binary);
  CgDisassembler self = { .binary = binary, .is_x86 = machine == EM_X86_64 };
  cs_err status = CS_ERR_ARCH;

  G_LOCK (capstone);
  if (self.is_x86 || machine == EM_AARCH64)
    status = cs_open (self.is_x86 ? CS_ARCH_X86 : CS_ARCH_ARM64,
                      self.is_x86 ? CS_MODE_64 : CS_MODE_ARM, &self.handle);
  G_UNLOCK (capstone);
  if (status != CS_ERR_OK)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                           _ ("it is for another processor than x86-64 or AArch64"));
      return NULL;
    }
  cs_option (self.handle, CS_OPT_DETAIL, CS_OPT_ON);
  if (self.is_x86)
    cs_option (self.handle, CS_OPT_SYNTAX, intel_syntax ? CS_OPT_SYNTAX_INTEL : CS_OPT_SYNTAX_ATT);
  self.decoded = cs_malloc (self.handle);
  return g_memdup2 (&self, sizeof self);
}

void
cg_disassembler_free (CgDisassembler *self)
{
  cs_free (self->decoded, 1);
  cs_close (&self->handle);
  g_free (self);
}

static guint64
find_immediate (const CgDisassembler *self)
{
  const cs_x86 *x86 = &self->decoded->detail->x86;
  const cs_arm64 *arm = &self->decoded->detail->arm64;

  if (self->is_x86)
    return x86->op_count == 1 && x86->operands[0].type == X86_OP_IMM
               ? (guint64) x86->operands[0].imm
               : 0;
  return arm->op_count > 0 && arm->operands[arm->op_count - 1].type == ARM64_OP_IMM
             ? (guint64) arm->operands[arm->op_count - 1].imm
             : 0;
}

gboolean
cg_disassembler_decode (CgDisassembler *self, guint64 address, CgInstruction *instruction)
{
  gsize size = 0;
  const guint8 *code = cg_binary_get_code (self->binary, address, &size);
  const cs_insn *decoded = self->decoded;
  gboolean is_known;

  G_LOCK (capstone);
  is_known = code != NULL && cs_disasm_iter (self->handle, &code, &size, &address, self->decoded);
  G_UNLOCK (capstone);
  if (!is_known)
    return FALSE;
  instruction->size = decoded->size;
  instruction->text = g_strchomp (g_strdup_printf ("%-7s %s", decoded->mnemonic, decoded->op_str));
  instruction->is_call = self->is_x86 ? cs_insn_group (self->handle, decoded, CS_GRP_CALL)
                                      : decoded->id == ARM64_INS_BL;
  instruction->target = instruction->is_call || cs_insn_group (self->handle, decoded, CS_GRP_JUMP)
                            ? find_immediate (self)
                            : 0;
  return TRUE;
}
