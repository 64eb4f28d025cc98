#include "code/cg-debug-files.h"

#include "base/cg-text.h"
#include "code/cg-elf-file.h"

#include <elfutils/libdwelf.h>
#include <stdlib.h>
#include <string.h>

#define SYSTEM_FOLDER "/usr/lib/debug"
#define CRC_POLYNOMIAL 0xedb88320

/* A build id comes from a file, and goes into paths. */
static gboolean
is_build_id (const char *text)
{
  return text != NULL && strlen (text) > 2 && text[strspn (text, "0123456789abcdef")] == '\0';
}

static char *
dup_indexed_path (const char *folder, const char *build_id, const char *suffix)
{
  return g_strdup_printf ("%s/.build-id/%.2s/%s%s", folder, build_id, build_id + 2, suffix);
}

char *
cg_build_cache_dup_path (const char *build_id, const char *name)
{
  const char *chosen = g_getenv ("PERF_BUILDID_DIR");
  g_autofree char *usual = g_build_filename (g_get_home_dir (), ".debug", NULL);
  g_autofree char *suffix = g_strconcat ("/", name, NULL);

  return is_build_id (build_id)
             ? dup_indexed_path (chosen != NULL ? chosen : usual, build_id, suffix)
             : NULL;
}

void
cg_build_cache_list (const char *build_id, gboolean debug_file, GPtrArray *paths)
{
  const char *downloads = g_getenv ("DEBUGINFOD_CACHE_PATH");
  const char *kind = debug_file ? "debuginfo" : "executable";

  if (!is_build_id (build_id))
    return;
  g_ptr_array_add (paths, dup_indexed_path (SYSTEM_FOLDER, build_id, debug_file ? ".debug" : ""));
  g_ptr_array_add (paths, cg_build_cache_dup_path (build_id, debug_file ? "debug" : "vdso"));
  g_ptr_array_add (paths, cg_build_cache_dup_path (build_id, "elf"));
  if (downloads != NULL)
    g_ptr_array_add (paths, g_build_filename (downloads, build_id, kind, NULL));
  g_ptr_array_add (
      paths, g_build_filename (g_get_user_cache_dir (), "debuginfod_client", build_id, kind, NULL));
  g_ptr_array_add (paths, g_build_filename (g_get_home_dir (), ".debuginfod_client_cache", build_id,
                                            kind, NULL));
}

static GPtrArray *
list_candidates (const char *path, const char *build_id, const char *link, const GPtrArray *hints)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (real != NULL ? real : path);
  g_autofree char *usual = g_strconcat (cg_text_get_basename (path), ".debug", NULL);
  const char *name = link != NULL ? link : usual;

  for (guint i = 0; i < hints->len; i++)
    {
      const char *hint = hints->pdata[i];

      g_ptr_array_add (paths, g_strdup (hint));
      g_ptr_array_add (paths, g_build_filename (hint, name, NULL));
      g_ptr_array_add (paths, g_build_filename (hint, cg_text_get_basename (path), NULL));
      if (is_build_id (build_id))
        g_ptr_array_add (paths, dup_indexed_path (hint, build_id, ".debug"));
    }
  cg_build_cache_list (build_id, TRUE, paths);
  g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_add (paths, g_build_filename (folder, ".debug", name, NULL));
  g_ptr_array_add (paths, g_build_filename (SYSTEM_FOLDER, folder, name, NULL));
  return paths;
}

/* The CRC-32 that a debug link names its file by. */
static guint32
compute_checksum (Elf *elf)
{
  size_t size = 0;
  const guint8 *bytes = (const guint8 *) elf_rawfile (elf, &size);
  guint32 table[256], sum = G_MAXUINT32;

  for (guint32 i = 0; i < G_N_ELEMENTS (table); i++)
    {
      table[i] = i;
      for (int bit = 0; bit < 8; bit++)
        table[i] = table[i] >> 1 ^ (table[i] & 1 ? CRC_POLYNOMIAL : 0);
    }
  for (size_t i = 0; i < size; i++)
    sum = table[(sum ^ bytes[i]) & 0xff] ^ sum >> 8;
  return ~sum;
}

char *
cg_debug_file_find (Elf *elf, const char *path, const GPtrArray *hints)
{
  GElf_Word checksum = 0;
  const char *link = dwelf_elf_gnu_debuglink (elf, &checksum);
  g_autofree char *build_id = cg_elf_dup_build_id (elf);
  g_autoptr (GPtrArray) candidates = list_candidates (path, build_id, link, hints);
  const char *with_symbols = NULL;

  for (guint i = 0; i < candidates->len && (build_id != NULL || link != NULL); i++)
    {
      g_autoptr (Elf) other = cg_elf_open (candidates->pdata[i], NULL);
      g_autofree char *other_id = other != NULL ? cg_elf_dup_build_id (other) : NULL;

      if (other == NULL
          || (build_id != NULL ? g_strcmp0 (build_id, other_id) != 0
                               : compute_checksum (other) != checksum))
        continue;
      if (cg_elf_has_debug_info (other))
        return g_strdup (candidates->pdata[i]);
      if (with_symbols == NULL && cg_elf_has_section (other, ".symtab")
          && !cg_elf_has_section (elf, ".symtab"))
        with_symbols = candidates->pdata[i];
    }
  return g_strdup (with_symbols);
}
