#include "record/cg-writing.h"

#include "record/cg-json-text.h"
#include "record/cg-log.h"
#include "record/cg-stored-zip.h"

#include <endian.h>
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
#define N_LOG_COLUMNS 4
#define MAX_LOGGED_THREADS ((CG_ZIP_MAX_MEMBERS - 1) / N_LOG_COLUMNS)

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
  CgIntervals intervals;
} Snapshot;

typedef struct
{
  FILE *stream;
  Snapshot *threads;
  size_t n_threads;
  int n_clocks;
  size_t n_logged; /* threads with intervals */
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

static bool
list_intervals (Writer *self)
{
  for (Snapshot *snapshot = self->threads; snapshot < self->threads + self->n_threads; snapshot++)
    {
      const CgThread *thread = snapshot->thread;

      if (self->n_logged < MAX_LOGGED_THREADS
          && !cg_log_list_intervals (thread, snapshot->n_contexts, snapshot->first_context,
                                     thread == cg_this_thread ? thread->now[CG_WALL] : 0,
                                     &snapshot->intervals))
        return false;
      self->n_logged += snapshot->intervals.n_rows > 0;
    }
  return true;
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
put_series (const Writer *self, const Snapshot *thread)
{
  const size_t part = (size_t) (thread - self->threads);

  cg_put (self->stream,
          ",\n\"series\":[{\"kind\":\"intervals\",\"event\":0,\"continued\":%zu,"
          "\"step\":\"%zu/step.i64\",\"value\":\"%zu/value.i64\","
          "\"context\":\"%zu/context.i32\",\"inside\":\"%zu/inside.i32\"}]",
          thread->intervals.n_continued, part, part, part, part);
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
  cg_put (self->stream, "]}");
  if (thread->intervals.n_rows > 0)
    put_series (self, thread);
  cg_put (self->stream, "}");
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
  if ((cg_log_has_overflowed () || self->n_logged == MAX_LOGGED_THREADS)
      && n_warnings++ < CG_MAX_RECORDED_WARNINGS)
    put_warning (self, "The log was full, so the time axis lacks some intervals. The figures of "
                       "the whole run have them all.");
  cg_put (self->stream, "],\n\"warning_count\":%" PRIu64, n_warnings);
}

static void
put_document (Writer *self)
{
  static const char *const events[CG_N_CLOCKS] = { "wall", "user", "system" };

  cg_put (self->stream, "{\"callgaze\":\"%s" CG_RECORDING_MARK, self->n_logged > 0 ? "1.1" : "1.0");
  open_array (self, "\n\"events\":");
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

static void
add_column (CgStoredZip *zip, size_t part, const char *key, void *values, size_t size,
            size_t n_rows)
{
  char name[64];

  for (size_t i = 0; i < n_rows; i++)
    if (size == sizeof (uint64_t))
      ((uint64_t *) values)[i] = htole64 (((uint64_t *) values)[i]);
    else
      ((uint32_t *) values)[i] = htole32 (((uint32_t *) values)[i]);
  (void) snprintf (name, sizeof name, "%zu/%s.i%zu", part, key, 8 * size);
  cg_stored_zip_add (zip, name, values, n_rows * size);
}

static bool
put_zip (const Writer *self, FILE *stream, const char *json, size_t json_size)
{
  CgStoredZip zip;

  if (!cg_stored_zip_begin (&zip, stream))
    return false;
  cg_stored_zip_add (&zip, "document.json", json, json_size);
  for (size_t i = 0; i < self->n_threads; i++)
    {
      const CgIntervals *rows = &self->threads[i].intervals;

      if (rows->n_rows == 0)
        continue;
      add_column (&zip, i, "step", rows->steps, sizeof *rows->steps, rows->n_rows);
      add_column (&zip, i, "value", rows->lengths, sizeof *rows->lengths, rows->n_rows);
      add_column (&zip, i, "context", rows->contexts, sizeof *rows->contexts, rows->n_rows);
      add_column (&zip, i, "inside", rows->insides, sizeof *rows->insides, rows->n_rows);
    }
  return cg_stored_zip_end (&zip);
}

/* The JSON is made in memory, so that a slow disk or pipe does not hold the lock. */
callgaze_status
cg_write_recording (FILE *stream)
{
  char *json = NULL;
  size_t json_size = 0;
  Writer self = { .stream = open_memstream (&json, &json_size), .n_clocks = 1 };
  bool has_memory;

  if (self.stream == NULL)
    return CALLGAZE_ERROR_MEMORY;
  describe_process (&self);
  /* A document needs a part. */
  pthread_mutex_lock (&cg_recorder.lock);
  has_memory = cg_recorder.threads != NULL;
  pthread_mutex_unlock (&cg_recorder.lock);
  has_memory = has_memory || cg_thread_get () != NULL;
  if (cg_this_thread != NULL)
    cg_thread_catch_up (cg_this_thread);

  pthread_mutex_lock (&cg_recorder.lock);
  has_memory = has_memory && take_snapshots (&self) && list_intervals (&self);
  if (has_memory)
    put_document (&self);
  pthread_mutex_unlock (&cg_recorder.lock);
  has_memory &= !ferror (self.stream);
  has_memory &= fclose (self.stream) == 0;

  if (has_memory && self.n_logged > 0)
    has_memory = put_zip (&self, stream, json, json_size);
  else if (has_memory)
    (void) fwrite (json, 1, json_size, stream);
  for (size_t i = 0; i < self.n_threads; i++)
    {
      cg_intervals_clear (&self.threads[i].intervals);
      free (self.threads[i].timers);
      free (self.threads[i].contexts);
    }
  free (self.threads);
  free (json);
  return has_memory ? CALLGAZE_OK : CALLGAZE_ERROR_MEMORY;
}
