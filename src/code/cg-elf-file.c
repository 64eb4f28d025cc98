#include "code/cg-elf-file.h"

#include "base/cg-error.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define RECORDED_BUILD_ID_DIGITS 40

static gpointer
start_libelf (gpointer data)
{
  elf_version (EV_CURRENT);
  return NULL;
}

Elf *
cg_elf_open (const char *path, GError **error)
{
  static GOnce starting = G_ONCE_INIT;
  GElf_Ehdr header;
  int descriptor;
  Elf *elf;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
      return NULL;
    }
  descriptor = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("it cannot be read as a program (%s)"),
                   g_strerror (errno));
      return NULL;
    }
  g_once (&starting, start_libelf, NULL);
  elf = elf_begin (descriptor, ELF_C_READ_MMAP, NULL);
  if (elf == NULL || gelf_getehdr (elf, &header) == NULL || elf_cntl (elf, ELF_C_FDREAD) != 0)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("it cannot be read as a program (%s)"),
                   _ ("not a valid ELF file"));
      g_clear_pointer (&elf, elf_end);
    }
  close (descriptor);
  return elf;
}

Elf_Scn *
cg_elf_find_section (Elf *elf, const char *name, GElf_Shdr *header)
{
  size_t names;

  if (elf_getshdrstrndx (elf, &names) != 0)
    return NULL;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, header) != NULL && header->sh_type != SHT_NOBITS
        && g_strcmp0 (elf_strptr (elf, names, header->sh_name), name) == 0)
      return section;
  return NULL;
}

gboolean
cg_elf_has_section (Elf *elf, const char *name)
{
  GElf_Shdr header;

  return cg_elf_find_section (elf, name, &header) != NULL;
}

gboolean
cg_elf_has_debug_info (Elf *elf)
{
  return cg_elf_has_section (elf, ".debug_info") || cg_elf_has_section (elf, ".zdebug_info");
}

char *
cg_build_id_to_text (const guint8 *bytes, gsize length)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < length; i++)
    g_string_append_printf (text, "%02x", bytes[i]);
  return g_string_free (text, FALSE);
}

char *
cg_elf_dup_build_id (Elf *elf)
{
  const void *bytes;
  const ssize_t length = dwelf_elf_gnu_build_id (elf, &bytes);

  return length > 0 ? cg_build_id_to_text (bytes, (gsize) length) : NULL;
}

gboolean
cg_build_id_matches (const char *recorded, const char *actual)
{
  const gsize length = actual != NULL ? MIN (strlen (actual), RECORDED_BUILD_ID_DIGITS) : 0;

  return length > 0
         && (g_str_equal (recorded, actual)
             || (strncmp (recorded, actual, length) == 0
                 && strlen (recorded) == RECORDED_BUILD_ID_DIGITS
                 && length + strspn (recorded + length, "0") == RECORDED_BUILD_ID_DIGITS));
}
