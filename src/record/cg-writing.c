/* Writes the recording as a bare document.json. */
#include "record/cg-json-text.h"
#include "record/cg-recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_COMMAND_BYTES 2048
#define PASSWD_BYTES 4096

/* A thread's nodes by id, as they were at one moment: it may be adding more. */
typedef struct
{
  const CgThread *thread;
  const CgNode **timers;
  const CgNode **contexts;
  size_t n_timers;
  size_t n_contexts;
  size_t first_timer; /* the rows of the document's tables */
  size_t first_context;
} Snapshot;

typedef struct
{
  FILE *stream;
  Snapshot *threads;
  size_t n_threads;
  int n_clocks;
  const char *separator;
  char command[MAX_COMMAND_BYTES];
  char host[HOST_NAME_MAX + 1];
  char user[LOGIN_NAME_MAX];
} Writer;

static const CgNode **
list_nodes (const CgNode *latest, size_t *n_nodes)
{
  const CgNode **nodes = calloc (latest != NULL ? (size_t) latest->id + 1 : 1, sizeof (CgNode *));

  for (const CgNode *node = latest; node != NULL && nodes != NULL; node = node->earlier, ++*n_nodes)
    nodes[node->id] = node;
  return nodes;
}

static bool
take_snapshots (Writer *self)
{
  size_t n_threads = 0;
  bool is_whole = true;

  for (const CgThread *thread = cg_recorder.threads; thread != NULL; thread = thread->earlier)
    n_threads++;
  self->threads = calloc (n_threads + 1, sizeof *self->threads);
  if (self->threads == NULL)
    return false;
  self->n_threads = n_threads;
  for (const CgThread *thread = cg_recorder.threads; thread != NULL; thread = thread->earlier)
    {
      Snapshot *snapshot = &self->threads[--n_threads];

      snapshot->thread = thread;
      /* In this order, so that every context's timer is there. */
      snapshot->contexts = list_nodes (atomic_load (&thread->contexts), &snapshot->n_contexts);
      snapshot->timers = list_nodes (atomic_load (&thread->timers), &snapshot->n_timers);
      is_whole &= snapshot->contexts != NULL && snapshot->timers != NULL;
      self->n_clocks = atomic_load (&thread->has_cpu_times) ? CG_N_CLOCKS : self->n_clocks;
    }
  for (size_t i = 1; i < self->n_threads; i++)
    {
      self->threads[i].first_timer =
          self->threads[i - 1].first_timer + self->threads[i - 1].n_timers;
      self->threads[i].first_context =
          self->threads[i - 1].first_context + self->threads[i - 1].n_contexts;
    }
  return is_whole;
}

static void
open_array (Writer *self, const char *before)
{
  cg_put (self->stream, "%s[", before);
  self->separator = "";
}

static FILE *
next_element (Writer *self)
{
  cg_put (self->stream, "%s", self->separator);
  self->separator = ",";
  return self->stream;
}

static void
put_tables (Writer *self)
{
  static const char *const keys[] = { "\"functions\":{\"name\":", "],\n\"file\":",
                                      "]},\n\"contexts\":{\"parent\":", "],\n\"function\":" };

  for (int column = 0; column < 4; column++)
    {
      open_array (self, keys[column]);
      for (const Snapshot *thread = self->threads; thread < self->threads + self->n_threads;
           thread++)
        for (size_t i = 0; i < (column < 2 ? thread->n_timers : thread->n_contexts); i++)
          if (column < 2)
            cg_put_string (next_element (self),
                           column == 0 ? thread->timers[i]->name : thread->timers[i]->group);
          else if (column == 3)
            cg_put (next_element (self), "%zu",
                    thread->first_timer + thread->contexts[i]->timer->id);
          else if (thread->contexts[i]->parent == &thread->thread->root)
            cg_put (next_element (self), "-1");
          else
            cg_put (next_element (self), "%zu",
                    thread->first_context + thread->contexts[i]->parent->id);
    }
  cg_put (self->stream, "]},\n");
}

static void
put_text (const Writer *self, const char *key, const char *text)
{
  if (text == NULL || *text == '\0')
    return;
  cg_put (self->stream, "\"%s\":", key);
  cg_put_string (self->stream, text);
  cg_put (self->stream, ",");
}

/* As a whole number with an exponent, since the locale's decimal point may be a comma. */
static void
put_seconds (const Writer *self, const char *key, int64_t microseconds)
{
  cg_put (self->stream, "\"%s\":%" PRId64 "e-6,", key, microseconds);
}

static void
put_info (const Writer *self, const CgThread *thread)
{
  char text[64] = "";
  struct tm date;
  struct rusage usage;

  (void) snprintf (text, sizeof text, thread->id != 0 ? "%s, thread %d" : "Several threads",
                   thread->name, thread->id);
  put_text (self, "label", text);
  cg_put (self->stream, "\"info\":{");
  put_text (self, "command", self->command);
  put_text (self, "host", self->host);
  put_text (self, "user", self->user);
  put_text (self, "annotation", cg_recorder.annotation);
  if (strftime (text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r (&cg_recorder.date, &date)) > 0)
    put_text (self, "date", text);
  getrusage (RUSAGE_SELF, &usage);
  put_seconds (self, "wall_seconds", (cg_read_clock (CLOCK_MONOTONIC) - cg_recorder.start) / 1000);
  put_seconds (self, "user_seconds", usage.ru_utime.tv_sec * 1000000 + usage.ru_utime.tv_usec);
  put_seconds (self, "system_seconds", usage.ru_stime.tv_sec * 1000000 + usage.ru_stime.tv_usec);
  if (thread->id != 0)
    cg_put (self->stream, "\"thread\":%d,", thread->id);
  cg_put (self->stream, "\"pid\":%d},\n", getpid ());
}

static void
put_part (Writer *self, const Snapshot *thread)
{
  cg_put (self->stream, "%s\n{", thread > self->threads ? "," : "");
  put_info (self, thread->thread);
  open_array (self, "\"contexts\":{\"context\":");
  for (size_t i = 0; i < thread->n_contexts; i++)
    cg_put (next_element (self), "%zu", thread->first_context + i);
  open_array (self, "],\n\"count\":");
  for (size_t i = 0; i < thread->n_contexts; i++)
    cg_put (next_element (self), "%" PRId64, cg_node_get (thread->contexts[i], CG_COUNT));
  open_array (self, "],\n\"costs\":");
  for (size_t i = 0; i < thread->n_contexts; i++)
    for (int clock = 0; clock < self->n_clocks; clock++)
      {
        const int64_t own = cg_node_get (thread->contexts[i], clock);
        const int64_t added = clock == CG_WALL ? cg_node_get (thread->contexts[i], CG_ADDED) : 0;

        cg_put (next_element (self), "%" PRId64, own > added && added >= 0 ? own - added : 0);
      }
  cg_put (self->stream, "]}}");
}

static void
put_warning (Writer *self, const char *message)
{
  cg_put (next_element (self), "\n{\"message\":");
  cg_put_string (self->stream, message);
  cg_put (self->stream, "}");
}

static void
put_warnings (Writer *self)
{
  uint64_t n_warnings = cg_recorder.n_warnings;
  char message[CG_MAX_NAME_BYTES + 100];

  open_array (self, "],\n\"warnings\":");
  for (uint64_t i = 0; i < n_warnings && i < CG_MAX_RECORDED_WARNINGS; i++)
    put_warning (self, cg_recorder.warnings[i]);
  for (const Snapshot *thread = self->threads; thread < self->threads + self->n_threads; thread++)
    for (size_t i = 0; i < thread->n_timers; i++)
      if (atomic_load (&thread->timers[i]->n_open) > 0 && n_warnings++ < CG_MAX_RECORDED_WARNINGS)
        {
          (void) snprintf (message, sizeof message, "\"%s\" was still open when this was written",
                           thread->timers[i]->name);
          put_warning (self, message);
        }
  cg_put (self->stream, "],\n\"warning_count\":%" PRIu64, n_warnings);
}

static void
put_document (Writer *self)
{
  static const char *const events[CG_N_CLOCKS] = { "wall", "user", "system" };

  open_array (self, "{\"callgaze\":\"1.0\",\n\"view\":{\"page\":\"flame\"},\n\"profile\":{"
                    "\"format\":\"timers\",\n\"events\":");
  for (int clock = 0; clock < self->n_clocks && clock < CG_N_CLOCKS; clock++)
    cg_put (next_element (self), "{\"name\":\"%s\",\"unit\":\"seconds\",\"scale\":1e-9}",
            events[clock]);
  cg_put (self->stream, "],\n");
  put_tables (self);
  cg_put (self->stream, "\"parts\":[");
  for (size_t i = 0; i < self->n_threads; i++)
    put_part (self, &self->threads[i]);
  put_warnings (self);
  cg_put (self->stream, "}}\n");
}

static void
describe_process (Writer *self)
{
  const int file = open ("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  const ssize_t length = file >= 0 ? read (file, self->command, sizeof self->command - 1) : 0;
  char buffer[PASSWD_BYTES];
  struct passwd entry, *found = NULL;

  for (ssize_t i = 0; i < length - 1; i++)
    if (self->command[i] == '\0')
      self->command[i] = ' ';
  if (file >= 0)
    close (file);
  gethostname (self->host, sizeof self->host - 1);
  getpwuid_r (getuid (), &entry, buffer, sizeof buffer, &found);
  (void) snprintf (self->user, sizeof self->user, "%s", found != NULL ? found->pw_name : "");
}

static callgaze_status
write_stream (FILE *stream)
{
  Writer self = { .stream = stream, .n_clocks = 1 };
  bool has_memory;

  describe_process (&self);
  /* A document needs a part. */
  pthread_mutex_lock (&cg_recorder.lock);
  has_memory = cg_recorder.threads != NULL;
  pthread_mutex_unlock (&cg_recorder.lock);
  has_memory = has_memory || cg_thread_get () != NULL;
  if (cg_this_thread != NULL)
    cg_thread_catch_up (cg_this_thread);

  pthread_mutex_lock (&cg_recorder.lock);
  has_memory = has_memory && take_snapshots (&self);
  if (has_memory)
    put_document (&self);
  pthread_mutex_unlock (&cg_recorder.lock);
  for (size_t i = 0; i < self.n_threads; i++)
    {
      free (self.threads[i].timers);
      free (self.threads[i].contexts);
    }
  free (self.threads);
  return !has_memory ? CALLGAZE_ERROR_MEMORY
         : fflush (stream) != 0 || ferror (stream) || fsync (fileno (stream)) != 0
             ? CALLGAZE_ERROR_OUTPUT
             : CALLGAZE_OK;
}

callgaze_status
callgaze_write (const char *path)
{
  callgaze_status status;
  char *temporary;
  FILE *stream;
  int cause;

  if (path == NULL)
    return CALLGAZE_ERROR_VALUE;
  if (asprintf (&temporary, "%s.%d-%" PRId64 ".tmp", path, gettid (),
                cg_read_clock (CLOCK_REALTIME))
      < 0)
    return CALLGAZE_ERROR_MEMORY;
  stream = fopen (temporary, "wxe");
  status = stream != NULL ? write_stream (stream) : CALLGAZE_ERROR_OUTPUT;
  if (stream != NULL && fclose (stream) != 0)
    status = CALLGAZE_ERROR_OUTPUT;
  if (status == CALLGAZE_OK && rename (temporary, path) != 0)
    status = CALLGAZE_ERROR_OUTPUT;
  cause = errno;
  if (status != CALLGAZE_OK && stream != NULL)
    unlink (temporary);
  free (temporary);
  errno = cause;
  return status;
}
