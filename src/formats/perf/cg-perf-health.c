#include "formats/perf/cg-perf-health.h"

#include "base/cg-error.h"
#include "base/cg-text.h"

#include <glib/gi18n.h>

/* Every recording has a few broken stacks, and a few samples in a system library's private code. */
#define NOTABLE_SHARE 0.01
#define MIN_BROKEN_STACKS 5

void
cg_perf_health_init (CgPerfHealth *self, const CgPerfRecording *recording)
{
  *self = (CgPerfHealth){ .in_object = g_new0 (double, recording->objects->all->len),
                          .unnamed_in_object = g_new0 (double, recording->objects->all->len) };
}

void
cg_perf_health_clear (CgPerfHealth *self)
{
  g_free (self->in_object);
  g_free (self->unnamed_in_object);
}

void
cg_perf_health_add (CgPerfHealth *self, CgPerfLeaf leaf, CgPerfEnding ending, CgCost cost)
{
  self->total += (double) cost;
  self->in_object[leaf.object] += (double) cost;
  if (!leaf.is_named)
    self->unnamed_in_object[leaf.object] += (double) cost;
  if (ending != CG_PERF_WHOLE && !(ending == CG_PERF_CHAINED && leaf.reaches_start))
    {
      self->broken[ending] += (double) cost;
      self->n_broken++;
    }
}

static char *
dup_share (double part, double whole)
{
  const double percent = whole > 0 ? 100 * part / whole : 0;

  return percent < 0.05 ? g_strdup_printf (_ ("less than %.1f%%"), 0.1)
                        : g_strdup_printf ("%.1f%%", percent);
}

static void
report_losses (const CgPerfRecording *recording)
{
  CgBuilder *builder = recording->reading->builder;
  g_autofree char *n_lost = cg_text_for_exact_count ((CgCost) recording->n_lost);
  g_autofree char *n_unreadable = cg_text_for_exact_count ((CgCost) recording->n_unreadable);
  g_autofree char *share =
      dup_share ((double) recording->n_lost, (double) (recording->n_lost + recording->n_samples));

  if (recording->n_lost > 0)
    cg_builder_warn (
        builder, 0,
        ngettext ("perf lost %s sample, %s of all, so the figures are too low. Record "
                  "with a larger buffer (-m) or a lower frequency (-F).",
                  "perf lost %s samples, %s of all, so the figures are too low. Record "
                  "with a larger buffer (-m) or a lower frequency (-F).",
                  (gulong) recording->n_lost),
        n_lost, share);
  if (recording->n_unreadable > 0)
    cg_builder_warn (builder, 0,
                     ngettext ("%s record is damaged or of no known event, and is left out",
                               "%s records are damaged or of no known event, and are left out",
                               (gulong) recording->n_unreadable),
                     n_unreadable);
  if ((double) recording->n_throttles > NOTABLE_SHARE * (double) recording->n_samples)
    cg_builder_warn (
        builder, 0,
        _ ("The kernel throttled the sampling, so the figures are too low. Record with "
           "a lower frequency (-F)."));
}

static void
report_stacks (const CgPerfHealth *self, CgBuilder *builder)
{
  const double *broken = self->broken;
  const double sum = broken[CG_PERF_CHAINED] + broken[CG_PERF_PAST_STACK] + broken[CG_PERF_LOST];
  g_autofree char *share = dup_share (sum, self->total);
  const char *remedy = _ ("They pass through code whose binary or unwind table is missing.");

  if (sum < NOTABLE_SHARE * self->total || self->n_broken < MIN_BROKEN_STACKS)
    return;
  if (broken[CG_PERF_CHAINED] * 2 > sum)
    remedy = _ ("They pass through code without frame pointers: record with --call-graph dwarf, or "
                "build the program and its libraries with -fno-omit-frame-pointer.");
  else if (broken[CG_PERF_PAST_STACK] * 2 > sum)
    remedy = _ ("They are deeper than what perf copied: record with --call-graph dwarf,65528.");
  cg_builder_warn (builder, 0,
                   _ ("%s of the cost has broken stacks, which lack their outer callers. %s"),
                   share, remedy);
}

static void
report_missing (const CgPerfObject *object, const char *share, CgBuilder *builder)
{
  if (object->kind == CG_PERF_KERNEL)
    cg_builder_warn (builder, 0,
                     _ ("The kernel has %s of the cost and no symbols, because %s. Record and open "
                        "as root, or give its vmlinux with --binary."),
                     share, object->lack->message);
  else if (object->kind == CG_PERF_JIT)
    cg_builder_warn (builder, 0,
                     _ ("Generated code has %s of the cost and no symbols, because %s is missing. "
                        "Have the runtime write it, as “node --perf-basic-prof” does."),
                     share, object->path);
  else
    cg_builder_warn (builder, 0,
                     _ ("%s has %s of the cost and no names, because %s. Give the build that ran "
                        "with --binary, or record again."),
                     object->path, share, object->lack->message);
}

static void
report_object (const CgPerfHealth *self, const CgPerfRecording *recording, CgId id)
{
  const CgPerfObject *object = cg_perf_objects_get (recording->objects, id);
  const gboolean is_notable = self->unnamed_in_object[id] > NOTABLE_SHARE * self->total;
  CgBuilder *builder = recording->reading->builder;
  g_autofree char *share = dup_share (self->in_object[id], self->total);
  g_autofree char *unnamed = dup_share (self->unnamed_in_object[id], self->total);

  if (object->lack != NULL && (object->kind == CG_PERF_FILE || is_notable))
    report_missing (object, share, builder);
  else if (is_notable && object->kind == CG_PERF_NOWHERE)
    cg_builder_warn (builder, 0,
                     _ ("%s of the cost is at addresses where no code is known to have been: in a "
                        "guest, or in a process whose mappings perf lost or could not read"),
                     unnamed);
  else if (is_notable && object->kind == CG_PERF_FILE)
    cg_builder_warn (builder, 0,
                     _ ("%s has no symbols for %s of the cost, so functions are named by address. "
                        "Install its debug package, give its debug file with --binary, or try "
                        "--debuginfod."),
                     object->path, unnamed);
  else if (is_notable && object->kind != CG_PERF_VDSO)
    cg_builder_warn (builder, 0, _ ("%s has no symbols for %s of the cost"), object->path, unnamed);

  if (object->kind == CG_PERF_FILE && (object->lack != NULL || is_notable))
    cg_binaries_note_lack (recording->reading->binaries);
  if (object->binary != NULL && !object->is_certain
      && self->in_object[id] > NOTABLE_SHARE * self->total)
    cg_builder_warn (builder, 0,
                     _ ("%s has %s of the cost, and nothing proves that it is the build that ran. "
                        "Record with --buildid-mmap."),
                     object->path, share);
}

static int
compare_objects (gconstpointer a, gconstpointer b, gpointer costs)
{
  return CG_COMPARE (((const double *) costs)[*(const CgId *) b],
                     ((const double *) costs)[*(const CgId *) a]);
}

void
cg_perf_health_report (const CgPerfHealth *self, const CgPerfRecording *recording)
{
  const char *failure = cg_binaries_get_download_failure (recording->reading->binaries);
  g_auto (CgIdVector) used = { 0 };

  report_losses (recording);
  if (failure != NULL)
    cg_builder_warn (recording->reading->builder, 0,
                     _ ("Symbols could not be downloaded, because %s"), failure);
  for (CgId id = 0; id < recording->objects->all->len; id++)
    if (cg_perf_objects_get (recording->objects, id)->places.length > 0)
      cg_vector_push (&used, id);
  g_qsort_with_data (used.items, (int) used.length, sizeof (CgId), compare_objects,
                     self->in_object);
  for (gsize i = 0; i < used.length; i++)
    report_object (self, recording, used.items[i]);
  report_stacks (self, recording->reading->builder);
}
