#include "model/cg-part-groups.h"

#include "model/cg-runs.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* What is known of where a part ran. A number that is not known is -1. */
typedef struct
{
  CgId part;
  const char *label;
  const char *host;
  const char *file;
  const char *process;
  gint64 rank;
  gint64 pid;
  gint64 thread;
} Origin;

#define CACHE_KEY "cg-part-groups"

/* Runs of digits compare as numbers, and letters without regard to case. */
static int
compare_naturally (const char *a, const char *b)
{
  while (*a != '\0' && *b != '\0')
    if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))
      {
        const gsize a_length = strspn (a += strspn (a, "0"), G_CSET_DIGITS);
        const gsize b_length = strspn (b += strspn (b, "0"), G_CSET_DIGITS);
        const int order =
            a_length != b_length ? CG_COMPARE (a_length, b_length) : memcmp (a, b, a_length);

        if (order != 0)
          return order;
        a += a_length;
        b += b_length;
      }
    else if (g_ascii_tolower (*a) == g_ascii_tolower (*b))
      {
        a++;
        b++;
      }
    else
      break;
  return (guint8) g_ascii_tolower (*a) - (guint8) g_ascii_tolower (*b);
}

static const char *
find_detail (const CgExecutionInfo *info, const char *label)
{
  for (guint i = 0; i + 1 < info->details->len; i += 2)
    if (g_str_equal (info->details->pdata[i], label))
      return info->details->pdata[i + 1];
  return "";
}

static gint64
get_id (const CgExecutionInfo *info, CgInfoField field)
{
  return info->fields[field] != NULL ? g_variant_get_int64 (info->fields[field]) : -1;
}

static Origin
get_origin (CgProfile *profile, CgId id)
{
  CgPart *part = cg_profile_get_part (profile, id);
  const CgExecutionInfo *info = cg_part_get_info (part);
  const char *label = cg_part_get_label (part);
  /* Older documents have the rank only in the label. */
  const char *rank =
      g_str_has_prefix (label, "Rank ") ? label + strlen ("Rank ") : find_detail (info, "RANK");
  GVariant *host = info->fields[CG_INFO_HOST];

  return (Origin){ .part = id,
                   .label = label,
                   .host = host != NULL ? g_variant_get_string (host, NULL) : "",
                   .file = find_detail (info, "file"),
                   .process = cg_part_get_process (part),
                   .rank = g_ascii_isdigit (*rank) ? g_ascii_strtoll (rank, NULL, 10) : -1,
                   .pid = get_id (info, CG_INFO_PID),
                   .thread = get_id (info, CG_INFO_THREAD) };
}

static gboolean
has_process (const Origin *origin)
{
  return origin->rank >= 0 || origin->pid >= 0;
}

/* Ranks come first, then other processes, then what has neither. */
static int
compare_processes (const Origin *a, const Origin *b)
{
  int order = CG_COMPARE ((guint64) a->rank, (guint64) b->rank);

  if (order != 0 || a->rank >= 0)
    return order;
  if (a->pid >= 0 && b->pid >= 0)
    order = compare_naturally (a->host, b->host);
  return order != 0 ? order : CG_COMPARE ((guint64) a->pid, (guint64) b->pid);
}

static int
compare_threads (gconstpointer first, gconstpointer second)
{
  const Origin *a = first;
  const Origin *b = second;
  const int order = compare_processes (a, b);

  return order != 0 ? order : CG_COMPARE (a->thread, b->thread);
}

static int
compare_labels (gconstpointer first, gconstpointer second)
{
  const Origin *a = first;
  const Origin *b = second;
  const int order = compare_naturally (a->label, b->label);

  return order != 0 ? order : CG_COMPARE (a->part, b->part);
}

static int
compare_in_groups (gconstpointer a, gconstpointer b)
{
  const int order = compare_processes (a, b);

  return order != 0 ? order : compare_labels (a, b);
}

/* How many of the parts have each thing, or how many different ones there are. */
typedef struct
{
  guint n_with_rank;
  guint n_with_process;
  guint n_with_thread;
  guint n_with_file;
  guint n_processes;
  guint n_repeats; /* of a thread, or of a process that names none */
} Census;

static Census
take_census (Origin *origins, guint n_parts)
{
  Census census = { 0 };

  qsort (origins, n_parts, sizeof *origins, compare_threads);
  for (guint i = 0; i < n_parts; i++)
    {
      const Origin *origin = &origins[i];

      census.n_with_rank += origin->rank >= 0;
      census.n_with_process += has_process (origin) != FALSE;
      census.n_with_thread += origin->thread >= 0;
      census.n_with_file +=
          *origin->file != '\0' && (i == 0 || strcmp (origin[-1].file, origin->file) != 0);
      census.n_processes +=
          has_process (origin) && (i == 0 || compare_processes (origin - 1, origin) != 0);
      census.n_repeats +=
          i > 0 && has_process (origin) && compare_threads (origin - 1, origin) == 0;
    }
  return census;
}

/* Beside its threads a profile may have a few parts of other kinds, such as statistics. */
static CgPartsKind
choose_kind (CgProfile *profile, const Census *census)
{
  const guint n_parts = cg_profile_count_parts (profile);

  if (cg_profile_has_runs (profile))
    return cg_profile_count_runs (profile, NULL) == n_parts ? CG_PARTS_RUNS : CG_PARTS_OTHER;
  if (census->n_repeats > 0 && g_strcmp0 (cg_profile_get_format (profile), "callgrind") == 0)
    return CG_PARTS_DUMPS;
  if (2 * census->n_with_rank > n_parts && census->n_processes == census->n_with_process)
    return CG_PARTS_RANKS;
  if (2 * census->n_with_thread >= n_parts)
    return CG_PARTS_THREADS;
  if (census->n_processes == n_parts && n_parts > 1)
    return CG_PARTS_PROCESSES;
  return census->n_with_file == n_parts ? CG_PARTS_FILES : CG_PARTS_OTHER;
}

static char *
dup_group_label (const Origin *origin)
{
  if (origin->rank >= 0)
    return g_strdup_printf (_ ("Rank %ld"), (long) origin->rank);
  if (*origin->process != '\0')
    return g_strdup (origin->process);
  return *origin->host != '\0'
             ? g_strdup_printf (_ ("Process %ld on %s"), (long) origin->pid, origin->host)
             : g_strdup_printf (_ ("Process %ld"), (long) origin->pid);
}

static CgPartGroups *
work_out (CgProfile *profile)
{
  const guint n_parts = cg_profile_count_parts (profile);
  CgPartGroups *self = g_new0 (CgPartGroups, 1);
  g_autofree Origin *origins = g_new (Origin, n_parts);
  gboolean is_grouped;
  Census census;

  for (CgId part = 0; part < n_parts; part++)
    origins[part] = get_origin (profile, part);
  census = take_census (origins, n_parts);
  is_grouped = !cg_profile_has_runs (profile) && census.n_processes > 1
               && census.n_processes < census.n_with_process;
  self->kind = choose_kind (profile, &census);
  self->group_kind = census.n_with_rank > 0 ? CG_PARTS_RANKS : CG_PARTS_PROCESSES;
  self->order = g_new (CgId, n_parts);
  self->group_of = cg_ids_new_unset (n_parts);

  /* Parts such as "Before" and "After" mean something by the order that the file gave them. */
  for (CgId i = 0; self->kind == CG_PARTS_OTHER && i < n_parts; i++)
    origins[i].label = "";
  qsort (origins, n_parts, sizeof *origins, is_grouped ? compare_in_groups : compare_labels);
  for (CgId i = 0; i < n_parts; i++)
    {
      self->order[i] = origins[i].part;
      if (!is_grouped || !has_process (&origins[i]))
        continue;
      if (i == 0 || compare_processes (&origins[i - 1], &origins[i]) != 0)
        cg_vector_push (&self->groups, ((CgPartGroup){ dup_group_label (&origins[i]), i, 0 }));
      cg_vector_last (&self->groups).n_parts++;
      self->group_of[origins[i].part] = (CgId) self->groups.length - 1;
    }
  return self;
}

static void
free_groups (gpointer data)
{
  CgPartGroups *self = data;

  for (gsize i = 0; i < self->groups.length; i++)
    g_free (self->groups.items[i].label);
  cg_vector_clear (&self->groups);
  g_free (self->order);
  g_free (self->group_of);
  g_free (self);
}

const CgPartGroups *
cg_profile_get_part_groups (CgProfile *profile)
{
  GObject *holder = G_OBJECT (cg_profile_get_recorded (profile));

  if (g_object_get_data (holder, CACHE_KEY) == NULL)
    {
      CgPartGroups *groups = work_out (profile);

      /* Another thread may have been quicker. */
      if (!g_object_replace_data (holder, CACHE_KEY, NULL, groups, free_groups, NULL))
        free_groups (groups);
    }
  return g_object_get_data (holder, CACHE_KEY);
}

const char *
cg_parts_kind_get_title (CgPartsKind kind)
{
  static const char *const titles[] = { N_ ("Threads"), N_ ("Ranks"), N_ ("Processes"),
                                        N_ ("Dumps"),   N_ ("Files"), N_ ("Runs"),
                                        N_ ("Parts") };

  return _ (titles[kind]);
}

char *
cg_parts_kind_count (CgPartsKind kind, guint n)
{
  switch (kind)
    {
    case CG_PARTS_THREADS:
      return g_strdup_printf (ngettext ("%'u thread", "%'u threads", n), n);
    case CG_PARTS_RANKS:
      return g_strdup_printf (ngettext ("%'u rank", "%'u ranks", n), n);
    case CG_PARTS_PROCESSES:
      return g_strdup_printf (ngettext ("%'u process", "%'u processes", n), n);
    case CG_PARTS_DUMPS:
      return g_strdup_printf (ngettext ("%'u dump", "%'u dumps", n), n);
    case CG_PARTS_FILES:
      return g_strdup_printf (ngettext ("%'u file", "%'u files", n), n);
    case CG_PARTS_RUNS:
      return g_strdup_printf (ngettext ("%'u run", "%'u runs", n), n);
    case CG_PARTS_OTHER:
    default:
      return g_strdup_printf (ngettext ("%'u part", "%'u parts", n), n);
    }
}

char *
cg_parts_describe (CgProfile *profile, GBytes *selection)
{
  const guint n_parts = cg_profile_count_parts (profile);
  const guint8 *selected = selection != NULL ? g_bytes_get_data (selection, NULL) : NULL;
  g_autofree char *all = cg_parts_kind_count (cg_profile_get_part_groups (profile)->kind, n_parts);
  guint n_selected = 0;

  for (CgId part = 0; part < n_parts; part++)
    n_selected += selected == NULL || selected[part];
  if (n_selected == n_parts)
    return g_steal_pointer (&all);
  /* Translators: as in "2 of 4 threads" */
  return g_strdup_printf (C_ ("parts", "%'u of %s"), n_selected, all);
}
