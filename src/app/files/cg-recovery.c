#include "app/files/cg-recovery.h"

#include "formats/document/cg-annotations-json.h"
#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define SUFFIX ".json"

typedef struct
{
  CgRecovery *record;
  GBytes *content; /* NULL: free the record */
  gboolean deletes;
} Order;

/* One thread, so that a write never overtakes the deletion that follows it. */
static GThreadPool *writer;

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "callgaze", "unsaved", NULL);
}

/* The record itself is replaced by each write, so it cannot carry the lock. */
static char *
dup_lock_path (const CgRecovery *self)
{
  return g_strconcat (self->path, ".lock", NULL);
}

static gboolean
take_lock (CgRecovery *self)
{
  g_autofree char *path = dup_lock_path (self);

  if (self->lock < 0)
    self->lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0;
}

static void
free_record (CgRecovery *self)
{
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->annotations, cg_annotations_unref);
  g_clear_pointer (&self->state, cg_view_state_free);
  g_free (self->stamp);
  g_free (self->path);
  g_free (self);
}

static void
write_record (CgRecovery *self, GBytes *content)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (folder, 0700);
  take_lock (self);
  if (!g_file_set_contents_full (
          self->path, g_bytes_get_data (content, NULL), (gssize) g_bytes_get_size (content),
          G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, &error))
    g_message ("Unsaved notes would not outlive a crash: %s", error->message);
}

static void
carry_out (gpointer data, gpointer unused)
{
  g_autofree Order *order = data;
  g_autoptr (GBytes) content = order->content;
  g_autofree char *lock_path = dup_lock_path (order->record);

  if (order->deletes)
    {
      g_unlink (order->record->path);
      g_unlink (lock_path);
    }
  if (content != NULL)
    write_record (order->record, content);
  else
    free_record (order->record);
}

static void
enqueue (Order order)
{
  if (writer == NULL)
    writer = g_thread_pool_new (carry_out, NULL, 1, FALSE, NULL);
  g_thread_pool_push (writer, g_memdup2 (&order, sizeof order), NULL);
}

static CgRecovery *
new_named (const char *name)
{
  g_autofree char *folder = dup_folder ();
  CgRecovery *self = g_new0 (CgRecovery, 1);

  self->path = g_build_filename (folder, name, NULL);
  self->lock = -1;
  return self;
}

CgRecovery *
cg_recovery_new (void)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

  return new_named (name);
}

static gboolean
read_record (CgRecovery *self)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (JsonObject) root = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) uris = NULL;
  gsize length;

  if (g_file_get_contents (self->path, &text, &length, NULL))
    root = cg_json_parse (text, length, &fault);
  if (root == NULL)
    return FALSE;
  uris = g_strsplit (cg_json_get_string (root, "files", "", &fault), " ", 0);
  self->files = g_ptr_array_new_with_free_func (g_object_unref);
  for (char **uri = uris; *uri != NULL; uri++)
    g_ptr_array_add (self->files, g_file_new_for_uri (*uri));
  self->stamp = g_strdup (cg_json_get_string (root, "stamp", NULL, &fault));
  self->annotations = cg_annotations_from_json (root, &fault);
  self->state = cg_view_state_from_json (cg_json_get_object (root, "view", &fault), &fault);
  return fault == NULL && self->files->len > 0;
}

GPtrArray *
cg_recovery_list (void)
{
  GPtrArray *records = g_ptr_array_new ();
  g_autofree char *folder = dup_folder ();
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      CgRecovery *record = new_named (name);

      if (g_str_has_suffix (name, SUFFIX) && take_lock (record) && read_record (record))
        g_ptr_array_add (records, record);
      else
        free_record (record);
    }
  return records;
}

/* A record is a document without a profile, so its notes can be carried over to any other. */
void
cg_recovery_write (CgRecovery *self, GFile *file, const GPtrArray *companions, const char *stamp,
                   CgAnnotations *annotations, const CgViewState *state)
{
  JsonObject *root = json_object_new ();
  g_autoptr (JsonNode) node = cg_json_take_object (root);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GString) uris = g_string_new (uri);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < companions->len; i++)
    {
      g_autofree char *other = g_file_get_uri (companions->pdata[i]);

      g_string_append_printf (uris, " %s", other);
    }
  json_object_set_string_member (root, "callgaze", "1.0");
  json_object_set_string_member (root, "files", uris->str);
  json_object_set_string_member (root, "stamp", stamp);
  cg_annotations_to_json (annotations, root);
  json_object_set_object_member (root, "view", cg_view_state_to_json (state));
  cg_json_append (text, node, 2);
  enqueue ((Order){ .record = self, .content = g_string_free_to_bytes (text) });
}

void
cg_recovery_release (CgRecovery *self)
{
  enqueue ((Order){ .record = self });
}

void
cg_recovery_discard (CgRecovery *self)
{
  enqueue ((Order){ .record = self, .deletes = TRUE });
}

void
cg_recovery_flush (void)
{
  if (writer != NULL)
    g_thread_pool_free (g_steal_pointer (&writer), FALSE, TRUE);
}
