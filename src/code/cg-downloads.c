#include "code/cg-downloads.h"

#include "base/cg-error.h"

#include <dlfcn.h>
#include <elfutils/debuginfod.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define LIBRARY "libdebuginfod.so.1"
#define FIND(library, name) ((api.name = dlsym (library, "debuginfod_" #name)) != NULL)

/* It brings in curl and its many libraries, which would slow down every start. */
static struct
{
  typeof (debuginfod_begin) *begin;
  typeof (debuginfod_end) *end;
  typeof (debuginfod_find_debuginfo) *find_debuginfo;
  typeof (debuginfod_find_executable) *find_executable;
  typeof (debuginfod_set_progressfn) *set_progressfn;
  typeof (debuginfod_set_user_data) *set_user_data;
  typeof (debuginfod_get_user_data) *get_user_data;
} api;

static gpointer
load_library (gpointer data)
{
  void *library = dlopen (LIBRARY, RTLD_LAZY);

  return library != NULL && FIND (library, begin) && FIND (library, end)
                 && FIND (library, find_debuginfo) && FIND (library, find_executable)
                 && FIND (library, set_progressfn) && FIND (library, set_user_data)
                 && FIND (library, get_user_data)
             ? library
             : NULL;
}

static int
should_stop (debuginfod_client *client, long done, long total)
{
  return g_cancellable_is_cancelled (api.get_user_data (client));
}

char *
cg_download (const char *build_id, gboolean debug_file, GCancellable *cancellable, GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  const char *servers = g_getenv ("DEBUGINFOD_URLS");
  debuginfod_client *client;
  char *path = NULL;
  int result;

  if (servers == NULL || *servers == '\0')
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           _ ("DEBUGINFOD_URLS names no server"));
      return NULL;
    }
  if (g_once (&loading, load_library, NULL) == NULL || (client = api.begin ()) == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("%s is not installed"), LIBRARY);
      return NULL;
    }
  api.set_user_data (client, cancellable);
  api.set_progressfn (client, should_stop);
  result = (debug_file ? api.find_debuginfo
                       : api.find_executable) (client, (const unsigned char *) build_id, 0, &path);
  api.end (client);
  if (result >= 0)
    {
      close (result);
      return path;
    }
  if (result == -ENOENT)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("no server has it"));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("the server cannot be reached (%s)"),
                 g_strerror (-result));
  return NULL;
}
