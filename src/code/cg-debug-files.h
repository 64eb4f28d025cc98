/* The places where this machine keeps files by their build id, and the search for a binary's
 * separate debug file. All of it blocks, none of it uses the network, and any thread may call it.
 */
#pragma once

#include <glib.h>
#include <libelf.h>

/* Returns the path of @name ("elf", "debug", "vdso" or "kallsyms") in perf's build-id cache, or
 * NULL if @build_id is not one. */
char *cg_build_cache_dup_path (const char *build_id, const char *name);
/* Appends the paths at which the binary of that build may be, or else its debug file. */
void cg_build_cache_list (const char *build_id, gboolean debug_file, GPtrArray *paths);

/* Returns the path of a file of the same build as @elf, which is at @path, that has its debug
 * information or at least its symbols; or NULL. @hints are files and folders to try first. */
char *cg_debug_file_find (Elf *elf, const char *path, const GPtrArray *hints);
