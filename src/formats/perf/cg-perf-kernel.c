#include "formats/perf/cg-perf-kernel.h"

#include "base/cg-error.h"
#include "code/cg-debug-files.h"
#include "code/cg-elf-file.h"
#include "code/cg-symbol-lists.h"

#include <glib/gi18n.h>

#define OWN_LIST "/proc/kallsyms"
/* The list gives no sizes, so an address further than this from a symbol is in none. */
#define MAX_FUNCTION_BYTES ((guint64) 1 << 20)

CgBinary *
cg_perf_kernel_open_image (CgPerfObjects *objects, guint64 *shift)
{
  CgPerfObject *kernel = cg_perf_objects_get (objects, CG_PERF_KERNEL);
  const CgBinaryRequest request = { "vmlinux", objects->folder, .build_id = kernel->build_id };
  g_autoptr (CgBinary) image =
      kernel->build_id != NULL && objects->kernel_anchor_address != 0
          ? cg_binaries_open (objects->binaries, &request, &kernel->is_certain, NULL)
          : NULL;
  const guint64 anchor = image != NULL ? cg_binary_find_symbol (image, objects->kernel_anchor) : 0;

  *shift = anchor - objects->kernel_anchor_address;
  return anchor != 0 ? g_steal_pointer (&image) : NULL;
}

/* Returns NULL unless the list has the anchor. *@shift turns a recorded address into one of its. */
static CgSymbolList *
read_list (const CgPerfObjects *objects, const char *path, guint64 *shift)
{
  g_autoptr (CgSymbolList) list =
      objects->kernel_anchor_address != 0 ? cg_symbol_list_read_kernel (path) : NULL;
  const guint64 anchor = list != NULL ? cg_symbol_list_find_name (list, objects->kernel_anchor) : 0;

  if (anchor == 0)
    return NULL;
  *shift = anchor - objects->kernel_anchor_address;
  return g_steal_pointer (&list);
}

static gboolean
is_running (const CgPerfObjects *objects, const CgPerfObject *kernel)
{
  g_autofree char *build_id = cg_kernel_dup_build_id ();

  return kernel->build_id != NULL ? cg_build_id_matches (kernel->build_id, build_id)
                                  : objects->has_our_release;
}

/* Where nothing else is known, a kernel that starts and ends at the same addresses is the same. */
static CgSymbolList *
read_own_list_if_in_place (const CgPerfObjects *objects, guint64 *shift)
{
  g_autoptr (CgSymbolList) list = read_list (objects, OWN_LIST, shift);

  return list != NULL && *shift == 0
                 && cg_symbol_list_find_name (list, "_etext") == objects->kernel_end
             ? g_steal_pointer (&list)
             : NULL;
}

/* perf's copy is quicker to read than the kernel's own list, but may be from an earlier boot. */
static CgSymbolList *
find_list (const CgPerfObjects *objects, const CgPerfObject *kernel, guint64 *shift)
{
  g_autofree char *copy = cg_build_cache_dup_path (kernel->build_id, "kallsyms");
  g_autoptr (CgSymbolList) list = read_list (objects, copy, shift);
  CgSymbolList *own = (list == NULL || *shift != 0) && is_running (objects, kernel)
                          ? read_list (objects, OWN_LIST, shift)
                          : NULL;

  if (kernel->build_id == NULL && !objects->has_release)
    return read_own_list_if_in_place (objects, shift);
  return own != NULL ? own : g_steal_pointer (&list);
}

/* Modules move by themselves, so theirs count only in a list from the same boot. */
static const char *
find_name (const CgSymbolList *list, guint64 address, guint64 shift)
{
  const CgCodeSymbol *symbol =
      list != NULL ? cg_symbol_table_find (&list->table, address + shift) : NULL;

  return symbol != NULL && address + shift - symbol->start < MAX_FUNCTION_BYTES
                 && !g_str_equal (symbol->name, "_etext")
                 && !g_str_equal (symbol->name, "_einittext")
                 && (shift == 0 || strchr (symbol->name, '\t') == NULL)
             ? symbol->name
             : NULL;
}

void
cg_perf_kernel_name_places (CgPerfObjects *objects)
{
  CgPerfObject *kernel = cg_perf_objects_get (objects, CG_PERF_KERNEL);
  guint64 shift = 0;
  g_autoptr (CgSymbolList) list = find_list (objects, kernel, &shift);

  kernel->is_certain = TRUE;
  if (list == NULL && kernel->binary == NULL)
    g_set_error_literal (&kernel->lack, CG_ERROR, CG_ERROR_NOT_FOUND,
                         objects->kernel_anchor_address == 0 || is_running (objects, kernel)
                             ? _ ("the kernel hides its addresses")
                             : _ ("another kernel is running"));
  for (gsize i = 0; i < kernel->places.length; i++)
    {
      CgPerfPlace *place = &kernel->places.items[i];
      const guint64 address = kernel->addresses.keys.items[i];
      const CgCodeSymbol *program = cg_symbol_table_find (&objects->kernel_programs, address);
      const char *name = program != NULL ? program->name : find_name (list, address, shift);
      const char *tab = name != NULL ? strchrnul (name, '\t') : NULL;
      CgCodeFrame frame = { CG_PERF_UNNAMED_KERNEL, "", "", 0 };

      if (place->n_frames > 0)
        continue;
      if (name != NULL)
        frame.function = g_string_chunk_insert_len (kernel->strings, name, tab - name);
      if (name != NULL && *tab != '\0')
        place->module = g_string_chunk_insert_const (kernel->strings, tab + 1);
      place->is_named = name != NULL;
      place->first_frame = (CgId) kernel->frames.length;
      place->n_frames = 1;
      cg_vector_push (&kernel->frames, frame);
    }
}
