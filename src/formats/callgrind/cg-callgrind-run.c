/* Finding the other files of a Callgrind run. */
#include "formats/callgrind/cg-callgrind.h"

#include "formats/io/cg-scan.h"

#define NO_PID (-1)
#define EMPTY_FILE (-2)
/* The final dump has no number. */
#define LAST_DUMP G_MAXUINT64

typedef struct
{
  GFile *file;
  guint64 dump;
  guint64 thread;
} Sibling;

/* Returns the pid that Callgrind wrote into the file, NO_PID or EMPTY_FILE. */
static gint64
read_pid (GFile *file, GCancellable *cancellable)
{
  g_autoptr (CgInput) input = NULL;
  const char *head, *pid;
  gsize length;

  /* A pipe can be read only once. */
  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) != G_FILE_TYPE_REGULAR)
    return NO_PID;
  input = cg_input_open (file, cancellable, NULL, NULL, NULL);
  if (input == NULL)
    return NO_PID;
  head = cg_input_get_head (input, &length);
  if (length == 0)
    return EMPTY_FILE;
  pid = strstr (head, "\npid:");
  if (pid == NULL || strstr (head, "creator: callgrind") == NULL)
    return NO_PID;
  return g_ascii_strtoll (pid + strlen ("\npid:"), NULL, 10);
}

/* Accepts ".DUMP", "-THREAD" and ".DUMP-THREAD". */
static gboolean
parse_suffix (const char *suffix, Sibling *sibling)
{
  const char *p = suffix;

  if (*p == '.')
    p = cg_scan_number (p + 1, &sibling->dump);
  if (p != NULL && *p == '-')
    p = cg_scan_number (p + 1, &sibling->thread);
  return p != NULL && p > suffix && *p == '\0';
}

static int
compare_siblings (gconstpointer left, gconstpointer right)
{
  const Sibling *a = left;
  const Sibling *b = right;

  return a->dump != b->dump ? CG_COMPARE (a->dump, b->dump) : CG_COMPARE (a->thread, b->thread);
}

static void
clear_sibling (gpointer sibling)
{
  g_object_unref (((Sibling *) sibling)->file);
}

static void
find_candidates (GFile *file, GCancellable *cancellable, GArray *siblings)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFileEnumerator) children =
      folder != NULL ? g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME,
                                                  G_FILE_QUERY_INFO_NONE, cancellable, NULL)
                     : NULL;
  GFileInfo *info;

  while (children != NULL && g_file_enumerator_iterate (children, &info, NULL, cancellable, NULL)
         && info != NULL)
    {
      const char *suffix = cg_skip_prefix (g_file_info_get_name (info), name);
      Sibling sibling = { .dump = LAST_DUMP };

      if (suffix != NULL && parse_suffix (suffix, &sibling))
        {
          sibling.file = g_file_get_child (folder, g_file_info_get_name (info));
          g_array_append_val (siblings, sibling);
        }
    }
}

GPtrArray *
cg_callgrind_list_run (GFile *file, GCancellable *cancellable)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GArray) siblings = g_array_new (FALSE, FALSE, sizeof (Sibling));
  const gint64 own_pid = read_pid (file, cancellable);
  gint64 pid = own_pid;

  g_array_set_clear_func (siblings, clear_sibling);
  if (own_pid != NO_PID)
    find_candidates (file, cancellable, siblings);
  g_array_sort (siblings, compare_siblings);

  for (guint i = 0; i < siblings->len; i++)
    {
      GFile *sibling = g_array_index (siblings, Sibling, i).file;
      const gint64 sibling_pid = read_pid (sibling, cancellable);

      /* With a file for each thread, the plain name is left empty. */
      if (pid == EMPTY_FILE && sibling_pid >= 0)
        pid = sibling_pid;
      if (sibling_pid >= 0 && sibling_pid == pid)
        g_ptr_array_add (files, g_object_ref (sibling));
    }
  if (own_pid != EMPTY_FILE || files->len == 0)
    g_ptr_array_add (files, g_object_ref (file));
  return files;
}
