#include "present/cg-event-text.h"

#include "base/cg-text.h"

#include <glib/gi18n.h>

#define PERF_MODIFIERS "ukhIGHpPSDWeb"

static const struct
{
  const char *name;
  const char *title;
} perf_events[] = {
  { "cycles", N_ ("CPU cycles") },
  { "cpu-cycles", N_ ("CPU cycles") },
  { "cpu-clock", N_ ("CPU time") },
  { "task-clock", N_ ("Task time") },
  { "off-cpu", N_ ("Waiting time") },
  { "instructions", N_ ("Instructions") },
  { "branches", N_ ("Branches") },
  { "branch-instructions", N_ ("Branches") },
  { "branch-misses", N_ ("Mispredicted branches") },
  { "cache-references", N_ ("Cache accesses") },
  { "cache-misses", N_ ("Cache misses") },
  { "page-faults", N_ ("Page faults") },
  { "faults", N_ ("Page faults") },
  { "major-faults", N_ ("Major page faults") },
  { "minor-faults", N_ ("Minor page faults") },
  { "context-switches", N_ ("Context switches") },
  { "cs", N_ ("Context switches") },
  { "cpu-migrations", N_ ("CPU migrations") },
};

/* perf writes "cycles:uppp". Of the modifiers, only those that leave something out matter. */
static char *
dup_perf_title (const char *name)
{
  const gsize length = strcspn (name, ":");
  const char *modifiers = name + length + (name[length] == ':');
  const gboolean in_user = strchr (modifiers, 'u') != NULL;
  const gboolean in_kernel = strchr (modifiers, 'k') != NULL;

  if (modifiers[strspn (modifiers, PERF_MODIFIERS)] != '\0')
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (perf_events); i++)
    if (strlen (perf_events[i].name) == length && strncmp (name, perf_events[i].name, length) == 0)
      return in_user == in_kernel
                 ? g_strdup (_ (perf_events[i].title))
                 : g_strdup_printf (in_user ? _ ("%s, user space") : _ ("%s, kernel"),
                                    _ (perf_events[i].title));
  return NULL;
}

/* HPCToolkit puts the unit after its clocks: "CPUTIME (sec)". */
static char *
dup_clock_title (const char *name)
{
  static const char *const clocks[][2] = { { "CPUTIME (", N_ ("CPU time") },
                                           { "REALTIME (", N_ ("Wall time") },
                                           { "WALLCLOCK (", N_ ("Wall time") } };

  for (gsize i = 0; i < G_N_ELEMENTS (clocks); i++)
    if (g_str_has_prefix (name, clocks[i][0]) && g_strcmp0 (strchr (name, ')'), ")") == 0)
      return g_strdup (_ (clocks[i][1]));
  return NULL;
}

char *
cg_text_for_event (CgEventType *event)
{
  const char *name = cg_event_type_get_name (event);
  const char *title = cg_event_type_get_title (event);
  char *known = dup_clock_title (name);

  if (known == NULL && g_str_equal (title, name))
    known = dup_perf_title (name);
  return known != NULL ? known : cg_text_for_bytes (title);
}

char *
cg_text_for_named_event (CgEventType *event)
{
  g_autofree char *name = cg_text_for_bytes (cg_event_type_get_name (event));
  g_autofree char *title = cg_text_for_event (event);

  if (g_ascii_strncasecmp (name, title, strlen (title)) == 0)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s (%s)", title, name);
}
