#include "app/files/cg-recovery.h"

#include "app/growth/cg-series-files.h"
#include "formats/cg-loader.h"
#include "formats/document/cg-annotations-json.h"
#include "formats/document/cg-bases.h"
#include "formats/document/cg-document-format.h"
#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define SUFFIX ".json"

/* A profile beside the record, in the file "RECORD.NUMBER.callgaze". */
typedef struct
{
  guint number; /* from 1 */
  CgProfile *profile;
  gboolean is_written;
  gboolean is_used;
} Attachment;

struct _CgRecovery
{
  char *path;
  int lock;

  /* Of a record that was read */
  CgUnsaved unsaved;
  GPtrArray *bases;
  GArray *base_numbers; /* the attachment of each, or 0 */
  guint profile_number;

  /* Of one that is written */
  GArray *attachments;
  guint n_numbers;
};

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "callgaze", "unsaved", NULL);
}

static char *
dup_attachment_path (const CgRecovery *self, guint number)
{
  return g_strdup_printf ("%s.%u" CG_DOCUMENT_SUFFIX, self->path, number);
}

/* The record itself is replaced by each write, so it cannot carry the lock. */
static gboolean
take_lock (CgRecovery *self)
{
  g_autofree char *path = g_strconcat (self->path, ".lock", NULL);

  if (self->lock < 0)
    self->lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0;
}

void
cg_unsaved_clear (CgUnsaved *self)
{
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->stamp, g_free);
  g_clear_pointer (&self->annotations, cg_annotations_unref);
  g_clear_pointer (&self->saved, cg_annotations_unref);
  g_clear_pointer (&self->state, cg_view_state_free);
  g_clear_object (&self->profile);
}

void
cg_recovery_release (CgRecovery *self)
{
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  cg_unsaved_clear (&self->unsaved);
  g_ptr_array_unref (self->bases);
  g_array_unref (self->base_numbers);
  g_array_unref (self->attachments);
  g_free (self->path);
  g_free (self);
}

static void
clear_attachment (gpointer data)
{
  g_object_unref (((Attachment *) data)->profile);
}

static CgRecovery *
new_named (const char *name)
{
  g_autofree char *folder = dup_folder ();
  CgRecovery *self = g_new0 (CgRecovery, 1);

  self->path = g_build_filename (folder, name, NULL);
  self->lock = -1;
  self->bases = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_base_unref);
  self->base_numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  self->attachments = g_array_new (FALSE, FALSE, sizeof (Attachment));
  g_array_set_clear_func (self->attachments, clear_attachment);
  return self;
}

CgRecovery *
cg_recovery_new (void)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

  return new_named (name);
}

/* All files of a record start with its name, those of a write that was cut short too. */
void
cg_recovery_discard (CgRecovery *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;

  g_unlink (self->path);
  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_str_has_prefix (path, self->path))
        g_unlink (path);
    }
  cg_recovery_release (self);
}

/* Returns the number under which @profile is, or is about to be, written. */
static guint
attach (CgRecovery *self, CgProfile *profile)
{
  Attachment new = { .is_used = TRUE };

  for (guint i = 0; i < self->attachments->len; i++)
    {
      Attachment *attachment = &g_array_index (self->attachments, Attachment, i);

      if (attachment->profile == profile)
        {
          attachment->is_used = TRUE;
          return attachment->number;
        }
    }
  new.number = ++self->n_numbers;
  new.profile = g_object_ref (profile);
  g_array_append_val (self->attachments, new);
  return new.number;
}

/* The bases of the saved views are only named, to tell which of those views were edited. */
static void
write_bases (CgRecovery *self, const CgUnsaved *unsaved, JsonObject *root)
{
  g_autoptr (GPtrArray) bases = cg_annotations_list_bases (unsaved->annotations, unsaved->state);
  g_autoptr (GPtrArray) saved_bases = cg_annotations_list_bases (unsaved->saved, NULL);
  const guint n_used = bases->len;
  JsonArray *array = json_array_new ();

  g_ptr_array_extend (bases, saved_bases, NULL, NULL);
  for (guint i = 0; i < bases->len; i++)
    {
      const CgBase *base = bases->pdata[i];
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "name", base->name);
      json_object_set_int_member (object, "recorded", base->recorded);
      json_object_set_int_member (object, "attachment",
                                  i < n_used ? attach (self, base->profile) : 0);
      json_array_add_object_element (array, object);
    }
  json_object_set_array_member (root, "attached_bases", array);
  cg_bases_name_in_views (bases, unsaved->annotations, unsaved->state, root);
  cg_bases_name_in_views (bases, unsaved->saved, NULL,
                          json_object_get_object_member (root, "saved"));
}

/* A record is a document without a profile, so its notes can be carried over to any other. */
static GBytes *
dup_json (CgRecovery *self, const CgUnsaved *unsaved)
{
  JsonObject *root = json_object_new ();
  JsonObject *saved = json_object_new ();
  g_autoptr (JsonNode) node = cg_json_take_object (root);
  g_autofree char *values =
      cg_files_dup_values ((GFile *const *) unsaved->files->pdata, unsaved->files->len);
  g_autoptr (GString) uris = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < unsaved->files->len; i++)
    {
      g_autofree char *uri = g_file_get_uri (unsaved->files->pdata[i]);

      g_string_append_printf (uris, i > 0 ? " %s" : "%s", uri);
    }
  json_object_set_string_member (root, "callgaze", CG_DOCUMENT_VERSION);
  json_object_set_string_member (root, "files", uris->str);
  if (values != NULL)
    json_object_set_string_member (root, "values", values);
  json_object_set_string_member (root, "stamp", unsaved->stamp);
  cg_annotations_to_json (unsaved->annotations, root);
  json_object_set_object_member (root, "view", cg_view_state_to_json (unsaved->state));
  cg_annotations_to_json (unsaved->saved, saved);
  json_object_set_object_member (root, "saved", saved);
  write_bases (self, unsaved, root);
  if (unsaved->profile != NULL)
    json_object_set_int_member (root, "attached_profile", attach (self, unsaved->profile));
  cg_json_append (text, node, 2);
  return g_string_free_to_bytes (text);
}

static gboolean
write_file (const char *path, GBytes *content, GError **error)
{
  return g_file_set_contents_full (
      path, g_bytes_get_data (content, NULL), (gssize) g_bytes_get_size (content),
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

/* Writes those that are new, and deletes those that the record no longer names. */
static gboolean
update_attachments (CgRecovery *self, GError **error)
{
  for (guint i = self->attachments->len; i-- > 0;)
    {
      Attachment *attachment = &g_array_index (self->attachments, Attachment, i);
      g_autofree char *path = dup_attachment_path (self, attachment->number);
      g_autoptr (CgDocument) document = cg_document_new ();
      g_autoptr (GBytes) content = NULL;

      if (!attachment->is_used)
        {
          g_unlink (path);
          g_array_remove_index (self->attachments, i);
        }
      else if (!attachment->is_written)
        {
          document->profile = g_object_ref (attachment->profile);
          content = cg_document_write (document, NULL, error);
          attachment->is_written = content != NULL && write_file (path, content, error);
          if (!attachment->is_written)
            return FALSE;
        }
    }
  return TRUE;
}

/* The notes come first, as a large profile takes seconds. */
gboolean
cg_recovery_write (CgRecovery *self, const CgUnsaved *unsaved, GError **error)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (GBytes) content = NULL;

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      const int code = errno;

      g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (code), "%s: %s", folder,
                   g_strerror (code));
      return FALSE;
    }
  take_lock (self);
  for (guint i = 0; i < self->attachments->len; i++)
    g_array_index (self->attachments, Attachment, i).is_used = FALSE;
  content = dup_json (self, unsaved);
  return write_file (self->path, content, error) && update_attachments (self, error);
}

static void
read_bases (CgRecovery *self, JsonObject *root, GError **fault)
{
  JsonArray *array = cg_json_get_array (root, "attached_bases", fault);

  for (guint i = 0; i < cg_json_count (array); i++)
    {
      JsonObject *object = cg_json_get_object_at (array, i, "attached_bases", fault);
      const guint number = (guint) cg_json_get_natural (object, "attachment", 0, G_MAXUINT, fault);

      g_ptr_array_add (self->bases, cg_base_new (cg_json_get_string (object, "name", "", fault),
                                                 cg_json_get_natural (object, "recorded", 0,
                                                                      G_MAXINT64 / 2, fault)));
      g_array_append_val (self->base_numbers, number);
    }
}

static gboolean
read_record (CgRecovery *self)
{
  CgUnsaved *unsaved = &self->unsaved;
  g_autoptr (GError) fault = NULL;
  g_autoptr (JsonObject) root = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) uris = NULL;
  JsonObject *saved;
  gsize length;

  if (g_file_get_contents (self->path, &text, &length, NULL))
    root = cg_json_parse (text, length, &fault);
  if (root == NULL)
    return FALSE;
  uris = g_strsplit (cg_json_get_string (root, "files", "", &fault), " ", 0);
  unsaved->files = g_ptr_array_new_with_free_func (g_object_unref);
  for (char **uri = uris; *uri != NULL; uri++)
    g_ptr_array_add (unsaved->files, g_file_new_for_uri (*uri));
  cg_files_apply_values (unsaved->files, cg_json_get_string (root, "values", "", &fault));
  unsaved->stamp = g_strdup (cg_json_get_string (root, "stamp", NULL, &fault));
  unsaved->annotations = cg_annotations_from_json (root, &fault);
  unsaved->state = cg_view_state_from_json (cg_json_get_object (root, "view", &fault), &fault);
  self->profile_number =
      (guint) cg_json_get_natural (root, "attached_profile", 0, G_MAXUINT, &fault);
  read_bases (self, root, &fault);
  cg_bases_find_for_views (self->bases, unsaved->annotations, unsaved->state, root, &fault);
  saved = cg_json_get_object (root, "saved", &fault);
  if (saved != NULL)
    {
      unsaved->saved = cg_annotations_from_json (saved, &fault);
      cg_bases_find_for_views (self->bases, unsaved->saved, NULL, saved, &fault);
    }
  return fault == NULL && unsaved->files->len > 0;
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
        cg_recovery_release (record);
    }
  return records;
}

const CgUnsaved *
cg_recovery_get_unsaved (const CgRecovery *self)
{
  return &self->unsaved;
}

static GFile *
dup_attachment (const CgRecovery *self, guint number)
{
  g_autofree char *path = dup_attachment_path (self, number);

  return number > 0 ? g_file_new_for_path (path) : NULL;
}

GFile *
cg_recovery_dup_profile_file (const CgRecovery *self)
{
  return dup_attachment (self, self->profile_number);
}

guint
cg_recovery_read_bases (CgRecovery *self, GCancellable *cancellable)
{
  guint n_lost = 0;

  for (guint i = 0; i < self->bases->len; i++)
    {
      CgBase *base = self->bases->pdata[i];
      g_autoptr (GFile) file = dup_attachment (self, g_array_index (self->base_numbers, guint, i));
      g_autoptr (CgDocument) document =
          file != NULL ? cg_load (&file, 1, &(CgLoadOptions){ .cancellable = cancellable }, NULL)
                       : NULL;

      if (document != NULL)
        g_set_object (&base->profile, document->profile);
      n_lost += file != NULL && base->profile == NULL;
    }
  return n_lost;
}
