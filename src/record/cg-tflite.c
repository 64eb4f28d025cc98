#include "record/cg-tflite.h"

#include "record/cg-recorder.h"

#include <inttypes.h>
#include <string.h>

/* Tells the runtime not to report an end. */
#define NO_HANDLE UINT32_MAX
#define MAX_TYPE_BYTES 200

typedef struct
{
  char type[MAX_TYPE_BYTES];
  char name[MAX_TYPE_BYTES + 80];
} Label;

/* A delegate counts its kernels apart from the graph's nodes, so @kind is part of the name. */
static void
make_label (Label *label, const char *type, const char *kind, int64_t index, int64_t subgraph)
{
  (void) snprintf (label->type, sizeof label->type, "%s", type != NULL ? type : "?");
  (void) snprintf (label->name, sizeof label->name, "%s (subgraph %" PRId64 ", %s %" PRId64 ")",
                   label->type, subgraph, kind, index);
}

/* A status has its source in the high half, and only the low half is 0 for success. */
static bool
count_failure (const char *subject, uint64_t status)
{
  char name[CG_MAX_NAME_BYTES];

  if ((uint32_t) status == 0 || !callgaze_is_active ())
    return false;
  (void) snprintf (name, sizeof name, "%.400s failed (source %" PRIu64 ", code %" PRIu32 ")",
                   subject != NULL ? subject : "?", status >> 32, (uint32_t) status);
  cg_recorder_add (name, "Failures", 0);
  cg_recorder_warn (CALLGAZE_OK, "TensorFlow Lite: %s", name);
  return true;
}

/* Each subgraph ends with "Invoke". Outside every operator, that is the end of a run. */
static void
report_event (CgTelemetry *self, const char *name, uint64_t status)
{
  const CgThread *thread = cg_this_thread;
  const bool is_in_operator = thread != NULL && callgaze_private_depth > 0
                              && thread->frames[callgaze_private_depth - 1].timer->group != NULL;

  if (!count_failure (name, status) && name != NULL && strcmp (name, "Invoke") == 0
      && !is_in_operator)
    cg_recorder_add ("Completed runs", "Runs", 0);
}

static void
report_operator_event (CgTelemetry *self, const char *name, int64_t node, int64_t subgraph,
                       uint64_t status)
{
  Label label;

  make_label (&label, name, "node", node, subgraph);
  count_failure (label.name, status);
}

/* Settings are opaque, but the runtime does not check a callback for NULL. */
static void
report_settings (CgTelemetry *self, const char *name, const void *settings)
{
}

static uint32_t
begin_operator (CgTelemetry *self, const char *name, int64_t node, int64_t subgraph)
{
  callgaze_handle handle;
  Label label;

  if (!callgaze_is_active ())
    return NO_HANDLE;
  make_label (&label, name, "node", node, subgraph);
  handle = cg_recorder_begin (label.name, label.type);
  return handle != 0 ? (uint32_t) handle : NO_HANDLE;
}

static void
end_operator (CgTelemetry *self, uint32_t handle)
{
  if (handle != NO_HANDLE)
    callgaze_end_handle (
        (uint64_t) (cg_this_thread != NULL ? cg_this_thread->number : UINT32_MAX) << 32 | handle);
}

static void
report_kernel (CgTelemetry *self, const char *name, uint64_t microseconds, int64_t index,
               int64_t subgraph)
{
  Label label;

  make_label (&label, name, "kernel", index, subgraph);
  cg_recorder_add (label.name, label.type,
                   microseconds <= INT64_MAX / 1000 ? (int64_t) microseconds * 1000 : -1);
}

CgTelemetry *
callgaze_tflite_profiler (void)
{
  static CgTelemetry profiler = {
    NULL,           report_event, report_operator_event, report_settings,
    begin_operator, end_operator, report_kernel
  };

  return &profiler;
}
