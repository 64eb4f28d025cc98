#include "formats/perf/cg-perf-objects.h"

#include "base/cg-error.h"
#include "code/cg-elf-file.h"

#include <glib/gi18n.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#define DELETED " (deleted)"

static void
free_object (gpointer data)
{
  CgPerfObject *object = data;

  for (gsize i = 0; i < object->places.length; i++)
    g_free (object->places.items[i].rule);
  cg_vector_clear (&object->places);
  cg_vector_clear (&object->frames);
  cg_id_map_clear (&object->addresses);
  g_clear_pointer (&object->binary, cg_binary_free);
  g_clear_error (&object->lack);
  g_string_chunk_free (object->strings);
  g_mutex_clear (&object->lock);
  g_free (object->path);
  g_free (object->build_id);
  g_free (object);
}

static CgPerfObject *
append_object (CgPerfObjects *self, CgPerfObjectKind kind, const char *path)
{
  CgPerfObject *object = g_new0 (CgPerfObject, 1);

  object->kind = kind;
  object->path = g_strdup (path);
  object->strings = g_string_chunk_new (4096);
  g_mutex_init (&object->lock);
  g_ptr_array_add (self->all, object);
  return object;
}

CgPerfObjects *
cg_perf_objects_new (CgBinaries *binaries, const char *folder, gint64 time)
{
  CgPerfObjects *self = g_new0 (CgPerfObjects, 1);

  self->all = g_ptr_array_new_with_free_func (free_object);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->inodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->binaries = binaries;
  self->folder = folder;
  self->time = time;
  append_object (self, CG_PERF_NOWHERE, "");
  append_object (self, CG_PERF_KERNEL, "[kernel.kallsyms]");
  return self;
}

void
cg_perf_objects_free (CgPerfObjects *self)
{
  g_ptr_array_unref (self->all);
  g_hash_table_unref (self->by_key);
  g_hash_table_unref (self->inodes);
  cg_vector_clear (&self->kernel_programs);
  g_free (self->kernel_anchor);
  g_free (self);
}

static CgPerfObjectKind
classify (const char *name)
{
  static const char *const without_file[] = { "//anon",  "/dev/zero", "/anon_hugepage", "/SYSV",
                                              "/memfd:", "[heap]",    "[stack",         "[anon" };

  for (gsize i = 0; i < G_N_ELEMENTS (without_file); i++)
    if (g_str_has_prefix (name, without_file[i]))
      return CG_PERF_JIT;
  if (g_str_equal (name, "[vdso]"))
    return CG_PERF_VDSO;
  return *name == '[' || *name == '\0' ? CG_PERF_NOWHERE : CG_PERF_FILE;
}

static char *
dup_inode_key (guint64 inode, const char *path)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT " %s", inode, path);
}

CgId
cg_perf_objects_add (CgPerfObjects *self, guint32 process, const char *name, const char *build_id,
                     CgFileIdentity file)
{
  const CgPerfObjectKind kind = classify (name);
  g_autofree char *path =
      kind == CG_PERF_JIT
          ? g_strdup_printf ("/tmp/perf-%u.map", process)
          : g_strndup (name,
                       strlen (name) - (g_str_has_suffix (name, DELETED) ? strlen (DELETED) : 0));
  g_autofree char *key = NULL;
  CgPerfObject *object;
  gpointer known;

  if (kind == CG_PERF_NOWHERE)
    return CG_PERF_NOWHERE;
  if (kind != CG_PERF_FILE)
    file = (CgFileIdentity){ 0 };
  key = g_strdup_printf ("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                         build_id != NULL ? build_id : "", file.inode, file.generation, path);
  if (g_hash_table_lookup_extended (self->by_key, key, NULL, &known))
    return GPOINTER_TO_UINT (known);
  g_hash_table_insert (self->by_key, g_steal_pointer (&key), GUINT_TO_POINTER (self->all->len));
  g_hash_table_add (self->inodes, dup_inode_key (file.inode, path));
  object = append_object (self, kind, path);
  object->build_id = g_strdup (build_id);
  object->file = file;
  return self->all->len - 1;
}

/* perf lists one build id for a path: that of the file that was there last. An earlier file at the
 * same path, replaced during the recording, must not take it. */
static gboolean
was_replaced (const CgPerfObjects *self, const CgPerfObject *object)
{
  g_autofree char *key = NULL;
  struct stat status;

  if (object->build_id != NULL || object->file.inode == 0 || stat (object->path, &status) != 0
      || status.st_ino == object->file.inode)
    return FALSE;
  key = dup_inode_key (status.st_ino, object->path);
  return g_hash_table_contains (self->inodes, key);
}

void
cg_perf_objects_settle (CgPerfObjects *self, GHashTable *build_ids, const char *release)
{
  struct utsname system;

  self->has_release = release != NULL;
  self->has_our_release = uname (&system) == 0 && g_strcmp0 (system.release, release) == 0;
  cg_symbol_table_sort (&self->kernel_programs);
  for (guint i = CG_PERF_KERNEL; i < self->all->len; i++)
    {
      CgPerfObject *object = self->all->pdata[i];

      if (was_replaced (self, object))
        {
          object->is_opened = TRUE;
          g_set_error_literal (&object->lack, CG_ERROR, CG_ERROR_DAMAGED,
                               _ ("it has changed during the recording"));
        }
      else if (object->build_id == NULL)
        object->build_id = g_strdup (g_hash_table_lookup (build_ids, object->path));
    }
}

/* That of this process is the same if the kernel is. */
static CgBinary *
open_own_vdso (const CgPerfObjects *self, const CgPerfObject *object)
{
  g_autoptr (CgBinary) binary = cg_binary_open_own_vdso (NULL);

  return binary != NULL
                 && (object->build_id != NULL
                         ? cg_build_id_matches (object->build_id, cg_binary_get_build_id (binary))
                         : self->has_our_release)
             ? g_steal_pointer (&binary)
             : NULL;
}

CgBinary *
cg_perf_objects_open (CgPerfObjects *self, CgPerfObject *object)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&object->lock);
  const CgBinaryRequest request = { object->path, self->folder, .build_id = object->build_id,
                                    .time = self->time, .file = object->file };

  if (object->is_opened || (object->kind != CG_PERF_FILE && object->kind != CG_PERF_VDSO))
    return object->binary;
  object->is_opened = object->is_certain = TRUE;
  if (object->kind == CG_PERF_VDSO)
    object->binary = open_own_vdso (self, object);
  if (object->binary == NULL)
    object->binary =
        cg_binaries_open (self->binaries, &request, &object->is_certain, &object->lack);
  return object->binary;
}

CgId
cg_perf_object_add_place (CgPerfObject *object, guint64 address, const CgUnwindRule **rule)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&object->lock);
  CgId id = cg_id_map_find (&object->addresses, address);
  CgPerfPlace *place;

  if (id == CG_NONE)
    {
      id = (CgId) object->places.length;
      cg_id_map_add (&object->addresses, address);
      cg_vector_push (&object->places, (CgPerfPlace){ 0 });
    }
  place = &object->places.items[id];
  if (rule == NULL)
    return id;
  if (!place->has_sought_rule && object->binary != NULL)
    place->rule = cg_binary_dup_unwind_rule (object->binary, address);
  place->has_sought_rule = TRUE;
  *rule = place->rule;
  return id;
}
