#include "formats/document/cg-zip.h"

#include "base/cg-error.h"
#include "base/cg-parallel.h"
#include "base/cg-vector.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#define CHUNK_BYTES ((gsize) 1 << 20)

typedef struct archive Archive;
typedef struct archive_entry Entry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Entry, archive_entry_free)

#define MAX_THREADS 4

/* Each thread walks through the whole ZIP, and unpacks the members that no other has taken. */
typedef struct
{
  CgByteVector zip;
  GCancellable *cancellable;
  gboolean uses_directory;
  int n_taken;    /* atomic */
  gssize n_bytes; /* atomic */

  GMutex mutex; /* for the rest */
  GHashTable *members;
  GError *error;
} Reading;

GHashTable *
cg_members_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
}

static const char *
get_reason (Archive *archive)
{
  return archive_error_string (archive) != NULL ? archive_error_string (archive) : "?";
}

static int
refuse_size (GError **error)
{
  g_set_error (
      error, CG_ERROR, CG_ERROR_LIMIT,
      _ ("The document’s tables are past the limit of %u GiB, or of this machine’s memory"),
      (guint) (CG_ZIP_MAX_BYTES >> 30));
  return ARCHIVE_FATAL;
}

/* The size that a member claims is only used to refuse it early. */
static int
read_member (Reading *reading, Archive *archive, Entry *entry, GError **error)
{
  g_autofree guint8 *bytes = NULL;
  gsize length = 0;
  gsize capacity = 0;
  const void *block;
  size_t block_length;
  la_int64_t offset;
  int status;

  if ((guint64) archive_entry_size (entry) > CG_ZIP_MAX_BYTES)
    return refuse_size (error);
  while ((status = archive_read_data_block (archive, &block, &block_length, &offset)) == ARCHIVE_OK)
    {
      if (length + block_length >= capacity)
        {
          guint8 *grown = g_try_realloc (bytes, capacity = 2 * (length + block_length) + 1);

          if (grown == NULL)
            return refuse_size (error);
          bytes = grown;
        }
      if ((guint64) g_atomic_pointer_add (&reading->n_bytes, (gssize) block_length) + block_length
          > CG_ZIP_MAX_BYTES)
        return refuse_size (error);
      if (g_cancellable_set_error_if_cancelled (reading->cancellable, error))
        return ARCHIVE_FATAL;
      cg_memory_keep_ahead (bytes, length, length + block_length, capacity);
      if (block_length > 0)
        memcpy (bytes + length, block, block_length);
      length += block_length;
    }
  if (status != ARCHIVE_EOF)
    return ARCHIVE_FATAL;
  g_mutex_lock (&reading->mutex);
  if (archive_entry_pathname (entry) != NULL && archive_entry_filetype (entry) != AE_IFDIR)
    g_hash_table_insert (reading->members, g_strdup (archive_entry_pathname (entry)),
                         g_bytes_new_take (g_realloc (g_steal_pointer (&bytes), length), length));
  g_mutex_unlock (&reading->mutex);
  return ARCHIVE_OK;
}

static gpointer
read_members (gpointer data)
{
  Reading *reading = data;
  g_autoptr (Archive) archive = archive_read_new ();
  g_autoptr (GError) error = NULL;
  Entry *entry;
  int status;

  if (reading->uses_directory)
    archive_read_support_format_zip_seekable (archive);
  else
    archive_read_support_format_zip_streamable (archive);
  status = archive_read_open_memory (archive, reading->zip.items, reading->zip.length);
  for (int i = 0;
       status == ARCHIVE_OK && (status = archive_read_next_header (archive, &entry)) == ARCHIVE_OK;
       i++)
    if (g_atomic_int_compare_and_exchange (&reading->n_taken, i, i + 1))
      status = read_member (reading, archive, entry, &error);
  if (status != ARCHIVE_EOF && error == NULL)
    g_set_error (&error, CG_ERROR, CG_ERROR_DAMAGED,
                 _ ("The document is damaged or cut short (%s)"), get_reason (archive));

  g_mutex_lock (&reading->mutex);
  if (reading->error == NULL)
    reading->error = g_steal_pointer (&error);
  g_mutex_unlock (&reading->mutex);
  return NULL;
}

static void
read_in_parallel (Reading *reading)
{
  const guint n_threads = cg_count_threads (MAX_THREADS);
  GThread *threads[MAX_THREADS];

  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_new ("unpack", read_members, reading);
  read_members (reading);
  for (guint i = 1; i < n_threads; i++)
    g_thread_join (threads[i]);
}

static gboolean
read_whole (CgInput *input, CgByteVector *zip, GError **error)
{
  const char *block;
  gsize length = 1;

  while (length > 0 && cg_input_read (input, &block, &length, error))
    {
      if (zip->length + length > CG_ZIP_MAX_BYTES)
        {
          refuse_size (error);
          return FALSE;
        }
      if (length > 0)
        memcpy (cg_vector_extend (zip, length), block, length);
    }
  return *error == NULL;
}

gboolean
cg_zip_read (CgInput *input, GHashTable *members, GError **error)
{
  Reading reading = { .cancellable = cg_input_get_cancellable (input),
                      .uses_directory = TRUE,
                      .members = members };

  g_mutex_init (&reading.mutex);
  if (read_whole (input, &reading.zip, &reading.error))
    read_in_parallel (&reading);
  /* The directory is at the end. Without it, the members before the damage can still be read. */
  if (g_error_matches (reading.error, CG_ERROR, CG_ERROR_DAMAGED))
    {
      g_clear_error (&reading.error);
      g_hash_table_remove_all (members);
      reading.uses_directory = FALSE;
      reading.n_bytes = reading.n_taken = 0;
      read_members (&reading);
    }
  g_mutex_clear (&reading.mutex);
  cg_vector_clear (&reading.zip);
  if (reading.error == NULL)
    return TRUE;
  g_propagate_error (error, reading.error);
  return FALSE;
}

static la_ssize_t
write_block (Archive *archive, void *data, const void *block, size_t length)
{
  memcpy (cg_vector_extend ((CgByteVector *) data, length), block, length);
  return (la_ssize_t) length;
}

static gboolean
write_member (Archive *archive, const char *name, GBytes *content, GCancellable *cancellable)
{
  g_autoptr (Entry) entry = archive_entry_new ();
  gsize size;
  const char *bytes = g_bytes_get_data (content, &size);

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, (la_int64_t) size);
  if (archive_write_header (archive, entry) != ARCHIVE_OK)
    return FALSE;
  for (gsize done = 0; done < size; done += CHUNK_BYTES)
    if (g_cancellable_is_cancelled (cancellable)
        || archive_write_data (archive, bytes + done, MIN (size - done, CHUNK_BYTES)) < 0)
      return FALSE;
  return TRUE;
}

GBytes *
cg_zip_write (GHashTable *members, const char *first, GCancellable *cancellable, GError **error)
{
  g_auto (CgByteVector) zip = { 0 };
  g_autoptr (Archive) archive = archive_write_new ();
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (members), (GCompareFunc) strcmp);
  guint64 n_bytes = 0;
  gboolean is_whole;

  for (const GList *name = names; name != NULL; name = name->next)
    n_bytes += g_bytes_get_size (g_hash_table_lookup (members, name->data));
  if (n_bytes > CG_ZIP_MAX_BYTES)
    {
      refuse_size (error);
      return NULL;
    }

  archive_write_set_format_zip (archive);
  archive_write_set_options (archive, "zip:compression-level=4");
  archive_write_set_bytes_per_block (archive, 0);
  is_whole = archive_write_open (archive, &zip, NULL, write_block, NULL) == ARCHIVE_OK
             && write_member (archive, first, g_hash_table_lookup (members, first), cancellable);
  for (const GList *name = names; is_whole && name != NULL; name = name->next)
    is_whole = g_str_equal (name->data, first)
               || write_member (archive, name->data, g_hash_table_lookup (members, name->data),
                                cancellable);
  if (is_whole && archive_write_close (archive) == ARCHIVE_OK)
    return g_bytes_new_take (g_steal_pointer (&zip.items), zip.length);
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The document could not be packed (%s)"),
                 get_reason (archive));
  return NULL;
}
