/* Puts the recording in the place of a file, without losing what the user did to that file. */
#include "record/cg-recorder.h"
#include "record/cg-writing.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MAX_LINKS 40
#define HEAD_BYTES 65536
#define ACCESS_LIST "system.posix_acl_access"

/* Unlike realpath(), it also follows a link to a file that is yet to be made. */
static char *
follow_links (const char *start)
{
  char *path = strdup (start);
  char link[PATH_MAX];
  ssize_t length;

  for (int i = 0;
       path != NULL && i < MAX_LINKS && (length = readlink (path, link, sizeof link)) > 0; i++)
    {
      const char *slash = *link != '/' ? strrchr (path, '/') : NULL;
      char *next;

      if (asprintf (&next, "%.*s%.*s", slash != NULL ? (int) (slash + 1 - path) : 0, path,
                    (int) length, link)
          < 0)
        next = NULL;
      free (path);
      path = next;
    }
  return path;
}

static bool
contains (const char *bytes, ssize_t length, const char *text)
{
  return length > 0 && memmem (bytes, (size_t) length, text, strlen (text)) != NULL;
}

/* The recorder cannot unpack a document, so any but its own may have notes. */
static bool
may_have_notes (const char *path, char *buffer)
{
  const int file = open (path, O_RDONLY | O_CLOEXEC);
  const ssize_t length = file >= 0 ? read (file, buffer, HEAD_BYTES) : 0;

  if (file >= 0)
    close (file);
  return (contains (buffer, length, "document.json") || contains (buffer, length, "\"callgaze\""))
         && !contains (buffer, length, CG_RECORDING_MARK);
}

/* As in the viewer, the file becomes "NAME~", and an earlier one of that name "NAME.~N~". */
static bool
keep_aside (const char *path)
{
  char copy[PATH_MAX + sizeof "~"], older[PATH_MAX + sizeof ".~4294967295~"];

  (void) snprintf (copy, sizeof copy, "%s~", path);
  for (unsigned number = 1; access (copy, F_OK) == 0; number++)
    {
      (void) snprintf (older, sizeof older, "%s.~%u~", path, number);
      if (access (older, F_OK) != 0 && rename (copy, older) != 0)
        return false;
    }
  if (rename (path, copy) != 0)
    return false;
  (void) fprintf (stderr, "callgaze-record: %s may have notes, and is kept as %s\n", path, copy);
  return true;
}

/* Not every file system and user can give each of these, and the content matters more. */
static void
copy_permissions (const char *path, const struct stat *status, int file, char *buffer)
{
  const ssize_t size = getxattr (path, ACCESS_LIST, buffer, HEAD_BYTES);
  mode_t mode = status->st_mode & 0777;

  /* Another group gets no more than everybody had. */
  if (fchown (file, status->st_uid, status->st_gid) != 0
      && fchown (file, (uid_t) -1, status->st_gid) != 0)
    mode &= ~(mode_t) S_IRWXG | (mode & S_IRWXO) << 3;
  (void) fchmod (file, mode);
  if (size > 0)
    (void) fsetxattr (file, ACCESS_LIST, buffer, (size_t) size, 0);
}

/* Closes @stream, which may be NULL. */
static callgaze_status
write_and_close (FILE *stream, bool syncs)
{
  callgaze_status status = stream != NULL ? cg_write_recording (stream) : CALLGAZE_ERROR_OUTPUT;

  if (status == CALLGAZE_OK
      && (fflush (stream) != 0 || ferror (stream) || (syncs && fsync (fileno (stream)) != 0)))
    status = CALLGAZE_ERROR_OUTPUT;
  if (stream != NULL && fclose (stream) != 0)
    status = CALLGAZE_ERROR_OUTPUT;
  return status;
}

/* @old is NULL if there is no such file yet. @buffer has HEAD_BYTES. */
static callgaze_status
replace (const char *path, const struct stat *old, char *buffer)
{
  callgaze_status status;
  char *temporary;
  FILE *stream;
  int cause;

  if (asprintf (&temporary, "%s.%d-%" PRId64 ".tmp", path, gettid (),
                cg_read_clock (CLOCK_REALTIME))
      < 0)
    return CALLGAZE_ERROR_MEMORY;
  stream = fopen (temporary, "wxe");
  if (stream != NULL && old != NULL)
    copy_permissions (path, old, fileno (stream), buffer);
  status = write_and_close (stream, true);
  if (status == CALLGAZE_OK
      && ((may_have_notes (path, buffer) && !keep_aside (path)) || rename (temporary, path) != 0))
    status = CALLGAZE_ERROR_OUTPUT;
  cause = errno;
  if (status != CALLGAZE_OK && stream != NULL)
    unlink (temporary);
  free (temporary);
  errno = cause;
  return status;
}

callgaze_status
callgaze_write (const char *path)
{
  struct stat old;
  bool exists;
  char *target, *buffer;
  callgaze_status status;

  if (path == NULL)
    return CALLGAZE_ERROR_VALUE;
  exists = stat (path, &old) == 0;
  if (exists ? access (path, W_OK) != 0 : errno != ENOENT)
    return CALLGAZE_ERROR_OUTPUT;
  /* A pipe or a device is written to, and not replaced. */
  if (exists && !S_ISREG (old.st_mode))
    return write_and_close (fopen (path, "we"), false);
  target = follow_links (path);
  buffer = malloc (HEAD_BYTES);
  status = target != NULL && buffer != NULL ? replace (target, exists ? &old : NULL, buffer)
                                            : CALLGAZE_ERROR_MEMORY;
  free (target);
  free (buffer);
  return status;
}
