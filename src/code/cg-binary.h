/* An executable or library: its code, symbols, lines, inlined functions and unwind rules.
 *
 * Addresses are the binary's own, as objdump shows them. Opening is cheap; symbols and debug
 * information are read when they are first needed. Any number of threads may call the functions
 * that take it as const, and cg_binary_dup_unwind_rule(). The rest are for one thread at a time. */
#pragma once

#include "code/cg-code-frame.h"
#include "code/cg-unwinder.h"

#include <gio/gio.h>

typedef struct _CgBinary CgBinary;

/* Fails unless @path is an ordinary ELF file. The message is a clause, such as "it was not found".
 * Nothing is fetched from the network. */
CgBinary *cg_binary_open (const char *path, GError **error);
/* The library that the running kernel maps into every process. */
CgBinary *cg_binary_open_own_vdso (GError **error);
void cg_binary_free (CgBinary *self);
/* Names a file or folder to try for its debug information, before the usual places. */
void cg_binary_add_debug_hint (CgBinary *self, const char *path);
/* Frees its symbols and debug information, and with them every unwind rule becomes invalid. The
 * strings that it has lent stay. */
void cg_binary_drop_tables (CgBinary *self);

/* Whether it can be loaded anywhere, so that its addresses count from where it was. */
gboolean cg_binary_is_relocatable (const CgBinary *self);
/* FALSE for a separate debug file. */
gboolean cg_binary_has_code (const CgBinary *self);
/* An EM_ constant of <elf.h>. */
guint cg_binary_get_machine (const CgBinary *self);
/* The address of its first segment, which some profilers count from. */
guint64 cg_binary_get_start (const CgBinary *self);
guint64 cg_binary_get_entry (const CgBinary *self);
/* Both lend lower-case digits. There may be no build id. */
const char *cg_binary_get_build_id (const CgBinary *self);
const char *cg_binary_get_md5 (CgBinary *self);

/* Sets *@address to that of the code at @offset in the file. FALSE if there is none. */
gboolean cg_binary_locate_offset (const CgBinary *self, guint64 offset, guint64 *address);
/* Lends the executable bytes from @address on, or returns NULL. */
const guint8 *cg_binary_get_code (const CgBinary *self, guint64 address, gsize *size);
/* Returns NULL if there is none. Free it with g_free(). */
CgUnwindRule *cg_binary_dup_unwind_rule (CgBinary *self, guint64 address);

gboolean cg_binary_has_debug_info (CgBinary *self);
/* Returns the address of the function with that symbol, or 0. */
guint64 cg_binary_find_symbol (CgBinary *self, const char *name);
/* The symbol at @address as it is written, and the innermost line. */
CgCodeFrame cg_binary_look_up (CgBinary *self, guint64 address);
/* Appends the function that holds @address, and then those that are inlined there. Their names are
 * demangled and qualified. The first name is "" if nothing names it. */
void cg_binary_list_frames (CgBinary *self, guint64 address, CgCodeFrames *frames);
/* Whether @address is in a piece that the compiler took out of a function, which then calls it. */
gboolean cg_binary_is_in_piece (CgBinary *self, guint64 address);
/* Returns the start and sets the size of the function at @address, by its symbol or else its unwind
 * table. Without either, it returns 0 and leaves *@size. */
guint64 cg_binary_find_function (CgBinary *self, guint64 address, guint64 *size);

/* The name of a function without a symbol, such as "libm.so.6+0x2f0a0". */
char *cg_name_for_address (const char *object, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBinary, cg_binary_free)
