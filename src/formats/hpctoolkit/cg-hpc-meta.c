#include "formats/hpctoolkit/cg-hpc-meta.h"

#include "base/cg-error.h"
#include "base/cg-text.h"

#include <glib/gi18n.h>

/* The numbers added to an offset are those of the fields in HPCToolkit's doc/FORMATS.md. */

enum
{
  SECTION_GENERAL,
  SECTION_KINDS,
  SECTION_METRICS,
  SECTION_TREE
};
enum
{
  HAS_FUNCTION = 1,
  HAS_SOURCE = 2,
  HAS_ADDRESS = 4
};
enum
{
  LEXICAL,
  CALL,
  INLINED_CALL
};
enum
{
  FUNCTION,
  LOOP,
  LINE
};

#define SCOPE_EXECUTION 2
#define CONTEXT_BYTES 32

typedef struct
{
  guint64 next;
  guint64 end;
  CgId parent;
} ChildList;

typedef struct
{
  CgBinaryFile file;
  CgHpcMeta *meta;
  CgHpcTree *tree;
  CgSymbols *symbols;
  CG_VECTOR (ChildList) lists;
} Reader;

gboolean
cg_hpc_file_open (CgBinaryFile *file, const char *folder, const char *name, const char *magic,
                  const char *footer, GError **error)
{
  if (!cg_binary_file_open (file, folder, name, error))
    return FALSE;
  if (!cg_binary_file_has_text (file, 0, magic))
    g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("%s is not HPCToolkit’s file of that name"),
                 name);
  else if (cg_binary_file_get (file, 14, 1) != 4)
    g_set_error (error, CG_ERROR, CG_ERROR_TOO_NEW,
                 _ ("%s is in version %u of HPCToolkit’s format, and Callgaze reads version 4"),
                 name, (guint) cg_binary_file_get (file, 14, 1));
  else if (!cg_binary_file_has_text (file, file->size - strlen (footer), footer))
    g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("%s is cut short, or still being written"),
                 name);
  else
    return TRUE;
  return FALSE;
}

gboolean
cg_hpc_file_check (const CgBinaryFile *file, const char *name, GError **error)
{
  if (file->is_damaged)
    g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
                 _ ("%s is damaged: an offset, count or value in it is impossible"), name);
  return !file->is_damaged;
}

guint64
cg_hpc_file_find_section (CgBinaryFile *file, guint section)
{
  return cg_binary_file_get (file, 24 + 16 * section, 8);
}

CgHpcArray
cg_hpc_file_check_array (CgBinaryFile *file, CgHpcArray array, guint64 least_stride)
{
  file->is_damaged |= array.count > 0 && array.stride < least_stride;
  return cg_binary_file_holds (file, array.start, array.count, array.stride) ? array
                                                                             : (CgHpcArray){ 0 };
}

static guint64
get (Reader *self, guint64 offset, gsize width)
{
  return cg_binary_file_get (&self->file, offset, width);
}

static CgId
intern (Reader *self, guint64 offset)
{
  const char *text = cg_binary_file_get_string (&self->file, offset);

  return cg_symbols_intern (self->symbols, text, strlen (text));
}

/* The path of the module or file that the pointer at @offset leads to. */
static CgId
get_path (Reader *self, guint64 offset)
{
  const guint64 record = get (self, offset, 8);

  return record != 0 ? intern (self, record + 8) : CG_EMPTY_STRING;
}

static gboolean
is_execution_scope (Reader *self, guint64 offset)
{
  return get (self, get (self, offset, 8) + 8, 1) == SCOPE_EXECUTION;
}

static void
read_metrics (Reader *self)
{
  const guint64 section = cg_hpc_file_find_section (&self->file, SECTION_METRICS);
  const CgHpcArray metrics =
      cg_hpc_file_check_array (&self->file,
                               (CgHpcArray){ get (self, section, 8), get (self, section + 8, 4),
                                             get (self, section + 12, 1) },
                               28);

  /* Value ids have 16 bits, and each metric has some of its own. */
  self->file.is_damaged |= metrics.count > G_MAXUINT16;
  for (guint64 i = 0; i < metrics.count && !self->file.is_damaged; i++)
    {
      const guint64 at = metrics.start + i * metrics.stride;
      const CgHpcArray instances = cg_hpc_file_check_array (
          &self->file,
          (CgHpcArray){ get (self, at + 8, 8), MIN (get (self, at + 24, 2), 256),
                        get (self, section + 13, 1) },
          10);
      const CgHpcArray summaries = cg_hpc_file_check_array (
          &self->file,
          (CgHpcArray){ get (self, at + 16, 8), MIN (get (self, at + 26, 2), 256),
                        get (self, section + 14, 1) },
          20);
      g_autofree char *name = g_utf8_make_valid (cg_binary_file_get_string (&self->file, at), -1);
      CgHpcMetricName metric = { cg_text_truncate (name, 1000), { CG_NONE, CG_NONE } };

      for (guint64 j = 0, record = instances.start; j < instances.count;
           j++, record += instances.stride)
        if (is_execution_scope (self, record))
          metric.value_ids[0] = (CgId) get (self, record + 8, 2);
      for (guint64 j = 0, record = summaries.start; j < summaries.count;
           j++, record += summaries.stride)
        if (is_execution_scope (self, record) && get (self, record + 16, 1) == 0
            && g_str_equal (cg_binary_file_get_string (&self->file, record + 8), "$$"))
          metric.value_ids[1] = (CgId) get (self, record + 18, 2);
      cg_vector_push (&self->meta->metrics, metric);
    }
}

static CgId
name_by_address (Reader *self, CgId module, guint64 address, CgId file)
{
  g_autofree char *name = g_strdup_printf (
      "%s+0x%" G_GINT64_MODIFIER "x",
      cg_text_get_basename (cg_symbols_get_string (self->symbols, module)), address);

  return cg_symbols_add_function (
      self->symbols, cg_symbols_intern (self->symbols, name, strlen (name)), file, module);
}

static CgId
read_function (Reader *self, guint64 record)
{
  const CgId name = intern (self, record);
  const CgId module = get_path (self, record + 8);
  const CgId file = get_path (self, record + 24);

  return name != CG_EMPTY_STRING ? cg_symbols_add_function (self->symbols, name, file, module)
                                 : name_by_address (self, module, get (self, record + 16, 8), file);
}

static CgId
read_context (Reader *self, guint64 at, CgId parent)
{
  const guint64 flags = get (self, at + 20, 1);
  const guint64 relation = get (self, at + 21, 1);
  const guint64 kind = get (self, at + 22, 1);
  const guint64 source = at + CONTEXT_BYTES + (flags & HAS_FUNCTION ? 8 : 0);
  const guint64 address = source + (flags & HAS_SOURCE ? 16 : 0);
  const guint64 record = flags & HAS_FUNCTION ? get (self, at + CONTEXT_BYTES, 8) : 0;
  const CgHpcNode outer = self->tree->nodes.items[parent];
  const CgId file = flags & HAS_SOURCE ? get_path (self, source)
                    : record != 0      ? get_path (self, record + 24)
                                       : outer.file;
  const guint32 line = flags & HAS_SOURCE ? (guint32) get (self, source + 8, 4)
                       : record != 0      ? (guint32) get (self, record + 32, 4)
                                          : outer.line;

  self->file.is_damaged |=
      address + (flags & HAS_ADDRESS ? 16 : 0) > at + CONTEXT_BYTES + 8 * get (self, at + 23, 1);
  if (relation == LEXICAL)
    return cg_hpc_tree_add_code (self->tree, parent,
                                 kind == FUNCTION ? CG_CONTEXT_FRAGMENT
                                 : kind == LOOP   ? CG_CONTEXT_LOOP
                                                  : CG_CONTEXT_STATEMENT,
                                 file, line);
  return cg_hpc_tree_add_call (
      self->tree, parent,
      record != 0 ? read_function (self, record)
      : flags & HAS_ADDRESS
          ? name_by_address (self, get_path (self, address), get (self, address + 8, 8),
                             CG_EMPTY_STRING)
          : cg_symbols_add_function (self->symbols, CG_EMPTY_STRING,
                                     flags & HAS_SOURCE ? file : CG_EMPTY_STRING, CG_EMPTY_STRING),
      relation == INLINED_CALL);
}

/* An id that comes again is a cycle, or a list that two contexts share. */
static void
add_node (Reader *self, guint64 at, CgId node)
{
  const guint64 size = get (self, at, 8);
  const guint64 start = get (self, at + 8, 8);

  self->file.is_damaged |= !g_hash_table_insert (
      self->meta->nodes, GUINT_TO_POINTER (get (self, at + 16, 4)), GUINT_TO_POINTER (node + 1));
  if (size > 0 && cg_binary_file_holds (&self->file, start, size, 1))
    cg_vector_push (&self->lists, ((ChildList){ start, start + size, node }));
}

static void
read_tree (Reader *self, GCancellable *cancellable)
{
  const guint64 section = cg_hpc_file_find_section (&self->file, SECTION_TREE);
  const CgHpcArray entries =
      cg_hpc_file_check_array (&self->file,
                               (CgHpcArray){ get (self, section, 8), get (self, section + 8, 2),
                                             get (self, section + 10, 1) },
                               CONTEXT_BYTES);

  g_hash_table_insert (self->meta->nodes, NULL, GUINT_TO_POINTER (1));
  for (guint64 i = 0, at = entries.start; i < entries.count; i++, at += entries.stride)
    {
      g_autofree char *name =
          g_strdup_printf ("<%s>", cg_binary_file_get_string (&self->file, at + 24));
      const CgId function = cg_symbols_add_function (
          self->symbols, cg_symbols_intern (self->symbols, name, strlen (name)), CG_EMPTY_STRING,
          CG_EMPTY_STRING);

      add_node (self, at, cg_hpc_tree_add_call (self->tree, 0, function, FALSE));
    }
  while (self->lists.length > 0 && !self->file.is_damaged
         && !g_cancellable_is_cancelled (cancellable))
    {
      const ChildList list = self->lists.items[--self->lists.length];
      const guint64 next = list.next + CONTEXT_BYTES + 8 * get (self, list.next + 23, 1);

      self->file.is_damaged |= next > list.end;
      if (next < list.end)
        cg_vector_push (&self->lists, ((ChildList){ next, list.end, list.parent }));
      add_node (self, list.next, read_context (self, list.next, list.parent));
    }
  cg_vector_clear (&self->lists);
}

gboolean
cg_hpc_meta_read (CgHpcMeta *self, CgHpcTree *tree, const char *folder, GCancellable *cancellable,
                  GError **error)
{
  Reader reader = { .meta = self, .tree = tree, .symbols = cg_builder_get_symbols (tree->builder) };
  gboolean is_whole =
      cg_hpc_file_open (&reader.file, folder, "meta.db", "HPCTOOLKITmeta", "_meta.db", error);

  self->kinds = g_ptr_array_new_with_free_func (g_free);
  self->nodes = g_hash_table_new (NULL, NULL);
  if (is_whole)
    {
      const guint64 kinds = cg_hpc_file_find_section (&reader.file, SECTION_KINDS);

      tree->title =
          g_strndup (cg_binary_file_get_string (
                         &reader.file, cg_hpc_file_find_section (&reader.file, SECTION_GENERAL)),
                     1000);
      for (guint64 i = 0; i < get (&reader, kinds + 8, 1); i++)
        g_ptr_array_add (self->kinds, g_strndup (cg_binary_file_get_string (
                                                     &reader.file, get (&reader, kinds, 8) + 8 * i),
                                                 100));
      read_metrics (&reader);
      read_tree (&reader, cancellable);
      is_whole = !g_cancellable_set_error_if_cancelled (cancellable, error)
                 && cg_hpc_file_check (&reader.file, "meta.db", error);
    }
  cg_binary_file_clear (&reader.file);
  return is_whole;
}

void
cg_hpc_meta_clear (CgHpcMeta *self)
{
  for (gsize i = 0; i < self->metrics.length; i++)
    g_free (self->metrics.items[i].name);
  cg_vector_clear (&self->metrics);
  g_clear_pointer (&self->kinds, g_ptr_array_unref);
  g_clear_pointer (&self->nodes, g_hash_table_unref);
}
