#include "code/cg-disassembler.h"

#include "base/cg-error.h"

#include <capstone.h>
#include <dlfcn.h>
#include <elf.h>
#include <glib/gi18n.h>

#define LIBRARY "libcapstone.so." G_STRINGIFY (CS_API_MAJOR)
#define FIND(library, name) ((api.name = dlsym (library, "cs_" #name)) != NULL)

/* Capstone 6 calls the architecture by its official name. */
#if CS_API_MAJOR >= 6
#define CS_ARCH_ARM64 CS_ARCH_AARCH64
#define ARM64_OP_IMM AARCH64_OP_IMM
#define ARM64_INS_BL AARCH64_INS_BL
#define cs_arm64 cs_aarch64
#define arm64 aarch64
#endif

struct _CgDisassembler
{
  CgBinary *binary;
  csh handle;
  cs_insn *decoded;
  gboolean is_x86;
};

/* Capstone sets up its tables on first use, without a lock. */
G_LOCK_DEFINE_STATIC (capstone);

/* Loading it takes megabytes and milliseconds, which only those who look at code should spend. */
static struct
{
  typeof (cs_open) *open;
  typeof (cs_close) *close;
  typeof (cs_option) *option;
  typeof (cs_malloc) *malloc;
  typeof (cs_free) *free;
  typeof (cs_insn_group) *insn_group;
  typeof (cs_disasm_iter) *disasm_iter;
} api;

static gpointer
load_library (gpointer data)
{
  void *library = dlopen (LIBRARY, RTLD_LAZY);

  return library != NULL && FIND (library, open) && FIND (library, close) && FIND (library, option)
                 && FIND (library, malloc) && FIND (library, free) && FIND (library, insn_group)
                 && FIND (library, disasm_iter)
             ? library
             : NULL;
}

CgDisassembler *
cg_disassembler_new (CgBinary *binary, gboolean intel_syntax, GError **error)
{
  const guint machine = cg_binary_get_machine (binary);
  CgDisassembler self = { .binary = binary, .is_x86 = machine == EM_X86_64 };
  static GOnce loading = G_ONCE_INIT;
  cs_err status = CS_ERR_ARCH;

  if (g_once (&loading, load_library, NULL) == NULL)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_NOT_FOUND,
                   _ ("the disassembler, %s, is not installed"), LIBRARY);
      return NULL;
    }

  G_LOCK (capstone);
  if (self.is_x86 || machine == EM_AARCH64)
    status = api.open (self.is_x86 ? CS_ARCH_X86 : CS_ARCH_ARM64,
                       self.is_x86 ? CS_MODE_64 : CS_MODE_ARM, &self.handle);
  G_UNLOCK (capstone);
  if (status != CS_ERR_OK)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                           _ ("it is for another processor than x86-64 or AArch64"));
      return NULL;
    }
  api.option (self.handle, CS_OPT_DETAIL, CS_OPT_ON);
  if (self.is_x86)
    api.option (self.handle, CS_OPT_SYNTAX, intel_syntax ? CS_OPT_SYNTAX_INTEL : CS_OPT_SYNTAX_ATT);
  self.decoded = api.malloc (self.handle);
  return g_memdup2 (&self, sizeof self);
}

void
cg_disassembler_free (CgDisassembler *self)
{
  api.free (self->decoded, 1);
  api.close (&self->handle);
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
  is_known = code != NULL && api.disasm_iter (self->handle, &code, &size, &address, self->decoded);
  G_UNLOCK (capstone);
  if (!is_known)
    return FALSE;
  instruction->size = decoded->size;
  instruction->text = g_strchomp (g_strdup_printf ("%-7s %s", decoded->mnemonic, decoded->op_str));
  instruction->is_call = self->is_x86 ? api.insn_group (self->handle, decoded, CS_GRP_CALL)
                                      : decoded->id == ARM64_INS_BL;
  instruction->target = instruction->is_call || api.insn_group (self->handle, decoded, CS_GRP_JUMP)
                            ? find_immediate (self)
                            : 0;
  return TRUE;
}
