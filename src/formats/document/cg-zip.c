#include "formats/document/cg-zip.h"

#include "model/cg-error.h"
#include "model/cg-vector.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#define CHUNK_BYTES ((gsize) 1 << 20)

typedef struct archive Archive;
typedef struct archive_entry Entry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Entry, archive_entry_free)

typedef struct
{
  CgInput *input;
  GError *error;
  guint64 n_bytes_left;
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

static la_ssize_t
read_block (Archive *archive, void *data, const void **block)
{
  Reading *reading = data;
  gsize length;

  if (reading->error != NULL
      || !cg_input_read (reading->input, (const char **) block, &length, &reading->error))
    return -1;
  return (la_ssize_t) length;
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
read_member (Reading *reading, Archive *archive, Entry *entry, GHashTable *members)
{
  g_autofree guint8 *bytes = NULL;
  gsize length = 0;
  gsize capacity = 0;
  const void *block;
  size_t block_length;
  la_int64_t offset;
  int status;

  if ((guint64) archive_entry_size (entry) > reading->n_bytes_left)
    return refuse_size (&reading->error);
  while ((status = archive_read_data_block (archive, &block, &block_length, &offset)) == ARCHIVE_OK)
    {
      if (length + block_length >= capacity)
        {
          guint8 *grown = g_try_realloc (bytes, capacity = 2 * (length + block_length) + 1);

          if (grown == NULL)
            return refuse_size (&reading->error);
          bytes = grown;
        }
      if (block_length > reading->n_bytes_left)
        return refuse_size (&reading->error);
      if (block_length > 0)
        memcpy (bytes + length, block, block_length);
      length += block_length;
      reading->n_bytes_left -= block_length;
    }
  if (status != ARCHIVE_EOF)
    return ARCHIVE_FATAL;
  if (archive_entry_pathname (entry) != NULL && archive_entry_filetype (entry) != AE_IFDIR)
    g_hash_table_insert (members, g_strdup (archive_entry_pathname (entry)),
                         g_bytes_new_take (g_realloc (g_steal_pointer (&bytes), length), length));
  return ARCHIVE_OK;
}

gboolean
cg_zip_read (CgInput *input, GHashTable *members, GError **error)
{
  Reading reading = { input, NULL, CG_ZIP_MAX_BYTES };
  g_autoptr (Archive) archive = archive_read_new ();
  Entry *entry;
  int status;

  archive_read_support_format_zip_streamable (archive);
  status = archive_read_open (archive, &reading, NULL, read_block, NULL);
  while (status == ARCHIVE_OK
         && (status = archive_read_next_header (archive, &entry)) == ARCHIVE_OK)
    status = read_member (&reading, archive, entry, members);
  if (status != ARCHIVE_EOF && reading.error == NULL)
    g_set_error (&reading.error, CG_ERROR, CG_ERROR_DAMAGED,
                 _ ("The document is damaged or cut short (%s)"), get_reason (archive));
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
