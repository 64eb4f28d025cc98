#include "formats/logs/cg-plearn.h"

#include <glib/gi18n.h>

#define BANNER "*** PLearn::Profiler "
#define WHOLE_PROGRAM "Prog"

enum
{
  WALL,
  USER,
  SYSTEM,
  N_CLOCKS,
  COUNT = N_CLOCKS,
  N_VALUES
};

static const char *const event_names[N_CLOCKS] = { "wall", "user", "system" };
static const char *const value_keys[N_VALUES] = { "Wall duration", "User duration",
                                                  "System duration", "Frequency of occurence" };

typedef struct
{
  CgId function;
  CgCost values[N_VALUES]; /* unknown until they are read */
} Timer;

struct _CgPlearn
{
  CgBuilder *builder;
  guint n_reports;
  CgPart *chosen; /* the last full report, or else the last */
  gboolean chosen_is_full;

  gboolean is_in_report;
  guint64 foreign_line; /* the one that ended the last report, until it has been warned of */
  gboolean is_full;
  gsize prefix_length; /* of what a launcher puts before each line */
  guint64 line;
  gint64 ticks_per_second;
  CG_VECTOR (Timer) timers;
};

CgPlearn *
cg_plearn_new (CgBuilder *builder)
{
  return g_memdup2 (&(CgPlearn){ .builder = builder }, sizeof (CgPlearn));
}

void
cg_plearn_free (CgPlearn *self)
{
  cg_vector_clear (&self->timers);
  g_free (self);
}

static gsize
count_clocks (const CgPlearn *self)
{
  return self->is_full ? N_CLOCKS : 1;
}

static gboolean
is_complete (const CgPlearn *self, const Timer *timer)
{
  for (gsize i = 0; i < count_clocks (self); i++)
    if (timer->values[i] == CG_COST_UNKNOWN)
      return FALSE;
  return timer->values[COUNT] != CG_COST_UNKNOWN && self->ticks_per_second > 0;
}

/* The context of the timer that includes all others, or CG_NONE while it has no time. */
static CgId
add_program (const CgPlearn *self)
{
  for (gsize i = 0; i < self->timers.length; i++)
    {
      Timer timer = self->timers.items[i];

      if (g_str_equal (cg_symbols_get_name (cg_builder_get_symbols (self->builder), timer.function),
                       WHOLE_PROGRAM)
          && is_complete (self, &timer) && timer.values[WALL] > 0)
        return cg_builder_add_context (
            self->builder, &(CgContext){ .parent = CG_NONE, .function = timer.function });
    }
  return CG_NONE;
}

/* Timers overlap, so their sum means nothing: the total is stated. */
static void
add_timers (const CgPlearn *self, CgRecords *records)
{
  const CgId program = add_program (self);
  CgCost whole[N_CLOCKS] = { 0 }, largest[N_CLOCKS] = { 0 };

  for (gsize i = 0; i < self->timers.length; i++)
    {
      Timer timer = self->timers.items[i];
      const char *name =
          cg_symbols_get_name (cg_builder_get_symbols (self->builder), timer.function);

      if (!is_complete (self, &timer))
        {
          cg_builder_warn_of_damage (self->builder, self->line,
                                     _ ("The report lacks figures for “%s”, which is left out"),
                                     name);
          continue;
        }
      for (gsize clock = 0; clock < count_clocks (self); clock++)
        {
          timer.values[clock] =
              cg_cost_scale (timer.values[clock], 1e9 / (double) self->ticks_per_second);
          largest[clock] = MAX (largest[clock], timer.values[clock]);
          whole[clock] = g_str_equal (name, WHOLE_PROGRAM) ? timer.values[clock] : whole[clock];
        }
      cg_builder_add_context_cost (
          self->builder,
          cg_builder_add_context (
              self->builder,
              &(CgContext){ .parent = g_str_equal (name, WHOLE_PROGRAM) ? CG_NONE : program,
                            .function = timer.function }),
          timer.values[COUNT], timer.values);
    }
  /* While the program runs, its own timer is open and has no time yet. */
  for (gsize clock = 0; clock < count_clocks (self); clock++)
    cg_vector_push (&records->counters, whole[WALL] > 0 ? whole[clock] : largest[clock]);
}

/* Each report repeats the times of those before it, so only one is selected. */
static void
add_report (CgPlearn *self)
{
  g_autofree char *label = g_strdup_printf (
      self->is_full ? _ ("Report %u") : _ ("Report %u, wall time only"), ++self->n_reports);
  CgId events[N_CLOCKS];
  CgPart *part;

  cg_builder_set_format (self->builder, "plearn");
  for (gsize clock = 0; clock < count_clocks (self); clock++)
    {
      CgEventType *event = cg_profile_get_event (
          cg_builder_get_profile (self->builder),
          events[clock] = cg_builder_add_event (self->builder, event_names[clock]));

      cg_event_type_set_kind (event, CG_EVENT_INCLUSIVE);
      cg_event_type_set_unit (event, CG_UNIT_SECONDS, 1e-9);
    }
  part = cg_builder_begin_part (self->builder, events, count_clocks (self));
  cg_part_set_label (part, label);
  cg_part_set_selected (part, self->is_full || !self->chosen_is_full);
  add_timers (self, cg_part_get_records (part));
  cg_builder_end_part (self->builder);
  if (!cg_part_get_selected (part))
    return;
  if (self->chosen != NULL)
    cg_part_set_selected (self->chosen, FALSE);
  self->chosen = part;
  self->chosen_is_full = self->is_full;
}

void
cg_plearn_finish (CgPlearn *self)
{
  if (self->is_in_report && self->timers.length > 0)
    add_report (self);
  self->is_in_report = FALSE;
  self->timers.length = 0;
}

/* Through a C++ stream, each piece of a line comes in quotes and is followed by a blank. */
static char *
unquote (const char *line)
{
  GString *text = g_string_new (NULL);

  while (*line == '"')
    {
      for (line++; *line != '\0' && *line != '"'; line++)
        {
          line += line[0] == '\\' && line[1] != '\0';
          g_string_append_c (text, *line);
        }
      line += *line == '"';
      line += *line == ' ';
    }
  return g_string_free (g_string_append (text, line), FALSE);
}

static gboolean
read_number (const char *line, const char *key, char separator, gint64 *number)
{
  const char *value = g_str_has_prefix (line, key) ? strchr (line, separator) : NULL;

  return value != NULL
         && g_ascii_string_to_signed (value + 1 + strspn (value + 1, " "), 10, -CG_COST_MAX,
                                      CG_COST_MAX, number, NULL);
}

/* Returns whether the line belongs to a report. */
static gboolean
read_item (CgPlearn *self, const char *line)
{
  CgSymbols *symbols = cg_builder_get_symbols (self->builder);

  if (g_str_has_prefix (line, "For ") && g_str_has_suffix (line + strlen ("For "), " :"))
    {
      const CgId name =
          cg_symbols_intern (symbols, line + strlen ("For "), strlen (line) - strlen ("For  :"));

      cg_vector_push (
          &self->timers,
          ((Timer){ cg_symbols_add_function (symbols, name, CG_EMPTY_STRING, CG_EMPTY_STRING),
                    { CG_COST_UNKNOWN, CG_COST_UNKNOWN, CG_COST_UNKNOWN, CG_COST_UNKNOWN } }));
      return TRUE;
    }
  for (gsize i = 0; i < N_VALUES && self->timers.length > 0; i++)
    if (read_number (line, value_keys[i], '=', &cg_vector_last (&self->timers).values[i]))
      return TRUE;
  return *line == '\0' || g_str_has_prefix (line, "Average ")
         || read_number (line, "Ticks per second", ':', &self->ticks_per_second);
}

void
cg_plearn_read_line (CgPlearn *self, const char *line, guint64 number)
{
  const char *banner = strstr (line, BANNER);
  g_autofree char *plain = NULL;

  self->line = number;
  if (banner != NULL)
    {
      cg_plearn_finish (self);
      self->is_in_report = TRUE;
      self->is_full = !g_str_has_prefix (banner + strlen (BANNER), "Wall");
      self->prefix_length = (gsize) (banner - line) - (banner > line && banner[-1] == '"');
      self->ticks_per_second = 0;
      return;
    }
  if (!self->is_in_report)
    {
      if (self->foreign_line > 0 && strstr (line, value_keys[COUNT]) != NULL)
        {
          cg_builder_warn_of_damage (
              self->builder, self->foreign_line,
              _ ("This line interrupts the report. The timers after it are left out."));
          self->foreign_line = 0;
        }
      return;
    }
  /* What stands before the banner may also be the unfinished line of other output. */
  if (self->ticks_per_second == 0 && g_str_has_prefix (line + (*line == '"'), "Ticks"))
    self->prefix_length = 0;
  plain = unquote (line + MIN (self->prefix_length, strlen (line)));
  if (read_item (self, plain))
    return;
  cg_plearn_finish (self);
  self->foreign_line = number;
}
