#include "present/cg-finding-text.h"

#include "analysis/ownership/cg-qualified-name.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "model/cg-part-groups.h"
#include "present/cg-better-recording.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-wording-private.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 48
#define MAX_NAMESAKE_CHARS 72

static char *
dup_brief_name (const CgCallGraph *graph, CgId node)
{
  g_autofree char *name = node != CG_NONE ? cg_call_graph_dup_name (graph, node) : g_strdup ("");
  g_autofree char *brief = cg_text_brief_name (name, 2 * MAX_NAME_CHARS);
  char *call = g_strrstr (brief, "}::operator()");

  /* V8 gives an anonymous function only its tag and its place. */
  if (g_str_has_prefix (name, "JS:") && *cg_name_get_qualified (name) == ' ')
    return cg_text_truncate (cg_text_get_basename (cg_name_get_qualified (name) + 1),
                             MAX_NAME_CHARS);
  /* Every lambda has that operator. */
  if (call != NULL && strstr (call + strlen ("}::"), "::") == NULL)
    call[1] = '\0';
  return cg_text_shorten_name (brief, MAX_NAME_CHARS);
}

static gboolean
has_namesake (const CgFindings *findings, CgId function, const char *brief)
{
  for (gsize i = 0; i < findings->top.length; i++)
    {
      const CgId other = findings->top.items[i].function;
      g_autofree char *name = dup_brief_name (findings->analysis->graph, other);

      if (other != function && g_str_equal (name, brief))
        return TRUE;
    }
  return FALSE;
}

char *
cg_findings_dup_name (const CgFindings *findings, CgId node)
{
  g_autofree char *brief = dup_brief_name (findings->analysis->graph, node);
  g_autofree char *whole = NULL;
  const char *clone;

  if (node == CG_NONE || !has_namesake (findings, node, brief))
    return g_steal_pointer (&brief);
  whole = cg_call_graph_dup_name (findings->analysis->graph, node);
  clone = strstr (whole, " [clone ");
  return clone != NULL && strlen (clone) < MAX_NAME_CHARS
             ? g_strconcat (brief, clone, NULL)
             : cg_text_shorten_name (whole, MAX_NAMESAKE_CHARS);
}

static const char *
say_share (Wording *self, double share)
{
  return keep (self, cg_text_for_rough_share (share));
}

static const char *
say_cost (Wording *self, CgCost cost)
{
  return keep (self, cg_text_for_cost (
                         cg_profile_get_event (self->graph->profile, self->finding->event), cost));
}

/* A count has no unit that says what was counted. */
static const char *
say_total (Wording *self, CgCost total)
{
  CgEventType *event = cg_profile_get_event (self->graph->profile, self->finding->event);
  g_autofree char *title = cg_text_for_event (event);

  return cg_event_type_get_unit (event) == CG_UNIT_COUNT
             ? keep (self, g_strdup_printf ("%s (%s)", say_cost (self, total), title))
             : say_cost (self, total);
}

static const char *
say_time (Wording *self, CgTime time)
{
  return keep (self, cg_text_for_seconds (cg_time_to_seconds (time)));
}

static const char *
say_basename (Wording *self, const char *path)
{
  g_autofree char *text = cg_text_for_bytes (cg_text_get_basename (path));

  return keep (self, cg_text_truncate (text, MAX_NAME_CHARS));
}

/* Some profilers put all of a function's cost at its first line, so this claims no more than that.
 */
static const char *
find_place (Wording *self)
{
  const CgId function = self->finding->function;
  const char *file = function < self->graph->n_functions
                         ? cg_symbols_get_file (self->graph->symbols, function)
                         : "";
  const guint line = self->finding->line;

  if (*file == '\0' || *file == '[' || g_str_equal (file, "???"))
    return NULL;
  return line > 0 ? SAY ("%s:%u", say_basename (self, file), line) : say_basename (self, file);
}

/* Appends where to look. */
static const char *
say_place (Wording *self, const char *start)
{
  return self->place != NULL ? SAY (_ ("%s See %s."), start, self->place) : start;
}

static void
word_hot_function (Wording *self)
{
  const CgFinding *finding = self->finding;
  const CgFigures *figures = self->findings->analysis->figures;
  const CgCost own = figures->self[finding->function];

  if (finding->other == CG_NONE)
    self->headline = SAY (_ ("%s takes %s."), self->name, self->share);
  else if (finding->other_share >= 0.9)
    self->headline =
        SAY (_ ("%s takes %s, nearly all in %s."), self->name, self->share, self->other);
  else if (finding->other_share > 0.5)
    self->headline = SAY (_ ("%s takes %s, mostly in %s."), self->name, self->share, self->other);
  else
    self->headline =
        SAY (_ ("%s takes %s, much of it in %s."), self->name, self->share, self->other);

  if (own == CG_COST_UNKNOWN)
    self->detail =
        SAY (_ ("That is %s of %s, with all that runs inside it."), self->cost, self->total);
  else
    self->detail =
        say_place (self, own >= finding->cost
                             ? SAY (_ ("Its self cost is %s of %s."), self->cost, self->total)
                             : SAY (_ ("That is %s of %s, with the library code that it calls."),
                                    self->cost, self->total));
}

static void
word_foreign_cost (Wording *self)
{
  self->headline = SAY (_ ("%s takes %s."), self->name, self->share);
  self->detail = self->findings->top_is_mine && self->graph->n_calls > 0
                     ? SAY (_ ("That is %s of %s, with none of your functions on the stack."),
                            self->cost, self->total)
                     : SAY (_ ("Its self cost is %s of %s. It does not seem to be your code."),
                            self->cost, self->total);
}

static void
word_frequent_call (Wording *self)
{
  const CgFinding *finding = self->finding;
  CgEventType *event = cg_profile_get_event (self->graph->profile, finding->event);
  const char *count = keep (self, cg_text_for_count (finding->count));
  const char *each = keep (self, cg_text_for_cost_per_call (event, finding->cost, finding->count));

  if (finding->other == finding->function)
    self->headline = SAY (_ ("%s is called %s times, recursively."), self->name, count);
  else if (finding->other_share >= 1)
    self->headline =
        SAY (_ ("%s is called %s times, always from %s."), self->name, count, self->other);
  else
    self->headline = SAY (_ ("%s is called %s times, %s of them from %s."), self->name, count,
                          say_share (self, finding->other_share), self->other);
  if (cg_event_type_get_unit (event) == CG_UNIT_COUNT)
    each = SAY ("%s (%s)", each, keep (self, cg_text_for_event (event)));
  self->detail = SAY (_ ("A call costs only %s, but together they take %s."), each, self->share);
}

static void
word_cycle (Wording *self)
{
  const CgViewState *state = self->findings->analysis->state;
  g_autoptr (CgOwnership) ownership =
      cg_ownership_dup (self->graph->profile, state->mine, state->not_mine);
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (self->graph, &self->finding->other, &n_members);
  const char *names[2] = { "", "" };

  for (CgId i = 0, n_named = 0; i < n_members && n_named < G_N_ELEMENTS (names); i++)
    if (cg_ownership_is_mine (ownership, members[i]))
      names[n_named++] = keep (self, cg_findings_dup_name (self->findings, members[i]));
  self->headline =
      SAY (ngettext ("A cycle of %'u function takes %s, with all that it calls.",
                     "A cycle of %'u functions takes %s, with all that it calls.", n_members),
           n_members, self->share);
  self->detail =
      SAY (n_members == 2 ? _ ("%s and %s call each other.")
                          : _ ("%s and %s are among these functions, which call each other."),
           names[0], names[1]);
}

static void
word_imbalance (Wording *self)
{
  const CgFinding *finding = self->finding;
  CgProfile *profile = self->findings->analysis->profile;
  const char *label = cg_part_get_label (cg_profile_get_part (profile, finding->part));
  const char *parts = keep (self, cg_parts_kind_count (cg_profile_get_part_groups (profile)->kind,
                                                       (guint) finding->count));

  /* Translators: as in "3 threads share sort unevenly: worker-2 has 1.8 times the mean." */
  self->headline = SAY (_ ("%s share %s unevenly: %s has %.1f times the mean."), parts, self->name,
                        keep (self, cg_text_truncate (label, MAX_NAME_CHARS)), finding->ratio);
  self->detail = SAY (_ ("The busiest spends %s there, and the least busy %s."), self->cost,
                      say_cost (self, finding->base_cost));
}

static void
word_stretch (Wording *self)
{
  const CgFinding *finding = self->finding;

  self->headline = SAY (_ ("For %s, from %s on, %s takes %s."),
                        say_time (self, finding->range.to - finding->range.from),
                        say_time (self, finding->range.from), self->name,
                        say_share (self, finding->other_share));
  self->detail =
      finding->ratio > 0
          ? SAY (_ ("That is with all that it calls. In the rest of the run it takes %s."),
                 say_share (self, finding->ratio))
          : _ ("It does not show in the rest of the run.");
}

static void
word_long_call (Wording *self)
{
  const CgFinding *finding = self->finding;
  const CgTime length = finding->range.to - finding->range.from;

  self->headline =
      SAY (_ ("One call of %s lasts %s, far longer than the other %s."), self->name,
           say_time (self, length), keep (self, cg_text_for_count (finding->count - 1)));
  self->detail = SAY (_ ("It starts at %s. The others last %s on average."),
                      say_time (self, finding->range.from),
                      say_time (self, cg_cost_scale (length, 1 / finding->ratio)));
}

static void
word_waiting (Wording *self)
{
  const CgFinding *finding = self->finding;

  if (finding->event == self->findings->analysis->figures->event)
    {
      self->headline =
          SAY (_ ("%s takes %s, mostly waiting in %s."), self->name, self->share, self->other);
      self->detail = say_place (self, SAY (_ ("That is %s of %s."), self->cost, self->total));
      return;
    }
  if (finding->event == cg_profile_find_event (self->graph->profile, "blocked"))
    {
      self->headline = SAY (_ ("%s waits for a lock for %s."), self->name, self->cost);
      self->detail =
          say_place (self, SAY (_ ("That is %s of all waiting for locks."), self->share));
      return;
    }
  self->headline = finding->other_share > 0.5
                       ? SAY (_ ("%s waits off the CPU for %s, mostly in %s."), self->name,
                              self->cost, self->other)
                       : SAY (_ ("%s waits off the CPU for %s."), self->name, self->cost);
  self->detail =
      SAY (_ ("That is %s of all waiting, whether for a lock, for input or for a free core."),
           self->share);
  if (finding->other_share > 0.5)
    self->detail = say_place (self, self->detail);
}

static void
word_idle (Wording *self)
{
  self->headline = SAY (_ ("The program is idle for %s of the time."), self->share);
  self->detail = SAY (_ ("It spends %s waiting for something to do."), self->cost);
}

static void
word_ratio (Wording *self)
{
  const CgFinding *finding = self->finding;

  if (finding->function == CG_NONE)
    {
      const char *limit = SAY ("%g", finding->other_share);

      self->headline = SAY (_ ("%s: %s, which is poor."), finding->label,
                            keep (self, cg_text_for_number (finding->ratio)));
      self->detail = SAY (finding->ratio < finding->other_share
                              ? _ ("It is the worst ratio of this run. A healthy one is above %s.")
                              : _ ("It is the worst ratio of this run. A healthy one is below %s."),
                          limit);
      return;
    }
  /* Translators: as in "Mispredicted branches reach 24% in sort." */
  self->headline =
      SAY (_ ("%s reach %s in %s."), finding->label, say_share (self, finding->ratio), self->name);
  self->detail = SAY (_ ("It has %s of them, %s of all."),
                      keep (self, cg_text_for_count (finding->count)), self->share);
}

static void
word_operator (Wording *self)
{
  const CgFinding *finding = self->finding;
  const char *type = keep (self, cg_call_graph_dup_name (self->graph, finding->function));
  const char *node = finding->other != CG_NONE
                         ? keep (self, cg_call_graph_dup_name (self->graph, finding->other))
                         : "";

  /* These are no names of functions, and a node's starts with that of its type. */
  self->name = keep (self, cg_text_truncate (type, MAX_NAME_CHARS));
  if (g_str_has_prefix (node, type) && node[strlen (type)] == ' ')
    node += strlen (type) + 1;
  self->headline = SAY (
      ngettext ("%s takes %s, in %'u node.", "%s takes %s, in %'u nodes.", (gulong) finding->count),
      self->name, self->share, (guint) finding->count);
  self->detail = finding->count > 1 && finding->other != CG_NONE
                     ? SAY (_ ("That is %s of %s. The costliest node takes %s: %s."), self->cost,
                            self->total, say_share (self, finding->other_share),
                            keep (self, cg_text_truncate (node, MAX_NAMESAKE_CHARS)))
                     : SAY (_ ("That is %s of %s."), self->cost, self->total);
}

static void
word_few_samples (Wording *self)
{
  const guint count = (guint) self->finding->count;

  self->headline =
      SAY (ngettext ("The recording has only %u sample, so its shares are rough.",
                     "The recording has only %u samples, so its shares are rough.", count),
           count);
  self->detail = _ ("Record for longer, or at a higher rate.");
}

static void
word_no_symbols (Wording *self)
{
  const char *object = cg_symbols_get_object (self->graph->symbols, self->finding->other);

  self->headline = SAY (_ ("%s of the cost is in or under functions without names."), self->share);
  self->detail =
      *object == '\0' || strstr (object, "unknown]") != NULL || g_str_equal (object, "???")
          ? _ ("Record again with symbols: keep the binaries unstripped.")
          : SAY (_ ("Symbols are missing for %s. Keep it unstripped, or install its debug "
                    "symbols, and record again."),
                 say_basename (self, object));
}

static void
word_broken_stacks (Wording *self)
{
  self->headline =
      SAY (_ ("%s of the cost is in stacks that break off before your code."), self->share);
  self->detail = _ ("Nothing says who caused it. Unwind by DWARF, or build all of the program with "
                    "frame pointers.");
}

static void
word_no_stacks (Wording *self)
{
  self->headline = SAY (_ ("%s of the cost is outside your code, and no stacks say who caused it."),
                        self->share);
  self->detail = _ ("The recording has no call graph.");
}

static void
word_change (Wording *self)
{
  const CgFinding *finding = self->finding;
  const CgFigures *figures = self->findings->analysis->figures;
  const CgPair pair = { finding->base_cost, finding->cost, CG_VERDICT_NONE };
  const char *change = keep (self, cg_text_for_change (figures, pair));
  /* The sentence has the sign in its verb. */
  const char *size = finding->is_estimate ? SAY (_ ("about %s"), g_utf8_next_char (change))
                                          : g_utf8_next_char (change);
  const gboolean grew = pair.after > pair.before;

  self->headline =
      finding->other != CG_NONE
          ? SAY (grew ? _ ("%s grew by %s, mostly in %s.") : _ ("%s fell by %s, mostly in %s."),
                 self->name, size, self->other)
          : SAY (grew ? _ ("%s grew by %s.") : _ ("%s fell by %s."), self->name, size);
  self->detail = SAY (pair.before == cg_figures_get_pair (figures, finding->function, FALSE).before
                              && pair.after == figures->self[finding->function]
                          ? _ ("Its self cost went from %s to %s.")
                          : _ ("With the library code that it calls, it went from %s to %s."),
                      keep (self, cg_text_for_side (figures, pair.before)),
                      keep (self, cg_text_for_side (figures, pair.after)));
}

static void (*const wordings[]) (Wording *self) = {
  [CG_FINDING_HOT_FUNCTION] = word_hot_function,
  [CG_FINDING_FOREIGN_COST] = word_foreign_cost,
  [CG_FINDING_FREQUENT_CALL] = word_frequent_call,
  [CG_FINDING_CYCLE] = word_cycle,
  [CG_FINDING_IMBALANCE] = word_imbalance,
  [CG_FINDING_STRETCH] = word_stretch,
  [CG_FINDING_LONG_CALL] = word_long_call,
  [CG_FINDING_WAITING] = word_waiting,
  [CG_FINDING_IDLE] = word_idle,
  [CG_FINDING_RATIO] = word_ratio,
  [CG_FINDING_OPERATOR] = word_operator,
  [CG_FINDING_FEW_SAMPLES] = word_few_samples,
  [CG_FINDING_NO_SYMBOLS] = word_no_symbols,
  [CG_FINDING_BROKEN_STACKS] = word_broken_stacks,
  [CG_FINDING_NO_STACKS] = word_no_stacks,
  [CG_FINDING_CHANGE] = word_change,
  [CG_FINDING_HOLDER] = cg_word_holder,
  [CG_FINDING_ALLOCATOR] = cg_word_allocator,
  [CG_FINDING_LEAK] = cg_word_leak,
  [CG_FINDING_GROWTH] = cg_word_growth,
  [CG_FINDING_TEMPORARY] = cg_word_temporary,
  [CG_FINDING_UNREAD] = cg_word_unread,
  [CG_FINDING_ADDED_LEVELS] = cg_word_added_levels,
};

CgFindingText
cg_finding_describe (const CgFindings *findings, const CgFinding *finding)
{
  g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func (g_free);
  Wording *self = &(Wording){ findings, finding, findings->analysis->graph, .pieces = pieces };

  self->name = keep (self, cg_findings_dup_name (findings, finding->function));
  self->other = keep (self, cg_findings_dup_name (findings, finding->other));
  self->share = say_share (self, finding->share);
  self->cost = say_cost (self, finding->cost);
  self->total = say_total (self, findings->analysis->figures->total);
  self->place = find_place (self);
  if (finding->is_lower_bound)
    self->share = SAY (_ ("at least %s"), self->share);
  else if (finding->is_estimate)
    self->share = SAY (_ ("about %s"), self->share);
  wordings[finding->kind](self);
  return (CgFindingText){ g_strdup (self->name), g_strdup (self->headline), g_strdup (self->detail),
                          cg_finding_dup_remedy (findings, finding) };
}

void
cg_finding_text_clear (CgFindingText *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->headline, g_free);
  g_clear_pointer (&self->detail, g_free);
  g_clear_pointer (&self->command, g_free);
}

char *
cg_finding_dup_text (const CgFindings *findings, const CgFinding *finding)
{
  g_auto (CgFindingText) text = cg_finding_describe (findings, finding);

  return text.command != NULL
             ? g_strdup_printf (_ ("%s %s Try: %s"), text.headline, text.detail, text.command)
             : g_strjoin (" ", text.headline, text.detail, NULL);
}

char *
cg_findings_describe_causes (const CgFindings *findings)
{
  g_autoptr (GString) causes = g_string_new (NULL);

  for (gsize i = 0; i < findings->list.length; i++)
    {
      g_auto (CgFindingText) text = cg_finding_describe (findings, &findings->list.items[i]);

      g_string_append_printf (causes, "%s%s", i > 0 ? " " : "", text.headline);
    }
  return g_strdup (causes->str);
}
