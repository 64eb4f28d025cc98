/* An executable or library, with its symbols and line tables. One thread uses it at a time. */
#pragma once

#include <gio/gio.h>

typedef struct _CgBinary CgBinary;

/* The strings are lent from the binary, and "" where it does not say. */
typedef struct
{
  const char *function;
  const char *function_file;
  const char *file;
  guint32 line;
} CgCodeLocation;

/* Fails unless @path is an ordinary ELF file. Nothing is fetched from the network. */
CgBinary *cg_binary_open (const char *path, GError **error);
void cg_binary_free (CgBinary *self);

/* Whether it can be loaded anywhere, so that its addresses count from where it was. */
gboolean cg_binary_is_relocatable (const CgBinary *self);
/* Lends 32 lower-case digits. */
const char *cg_binary_get_md5 (CgBinary *self);
CgCodeLocation cg_binary_look_up (CgBinary *self, guint64 address);

/* Returns the start and sets the size of the function at @address. Without one, it leaves *@size.
 */
guint64 cg_binary_find_function (const CgBinary *self, guint64 address, guint64 *size);
/* An EM_ constant of <elf.h>. */
guint cg_binary_get_machine (const CgBinary *self);
/* Lends the executable bytes from @address on, or returns NULL. */
const guint8 *cg_binary_get_code (const CgBinary *self, guint64 address, gsize *size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBinary, cg_binary_free)
