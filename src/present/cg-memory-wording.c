/* Findings about memory, in words. */
#include "model/cg-heap-events.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"
#include "present/cg-wording-private.h"

#include <glib/gi18n.h>

static CgEventType *
get_event (const Wording *self)
{
  return cg_profile_get_event (self->graph->profile, self->finding->event);
}

static const char *
say_base (Wording *self)
{
  return keep (self, cg_text_for_cost (get_event (self), self->finding->base_cost));
}

static const char *
say_time (Wording *self, CgTime time)
{
  return keep (self, cg_text_for_axis_length (self->findings->analysis->profile, time));
}

/* The class of the standard library says enough: "std::vector", not "std::vector<…>::resize". */
static const char *
say_library_call (Wording *self)
{
  g_autoptr (GString) name = g_string_new (self->other);

  if (g_str_has_prefix (name->str, "std::") || g_str_has_prefix (name->str, "basic_string<"))
    g_string_truncate (name, strcspn (name->str, "<"));
  g_string_replace (name, "__cxx11::", "", 1);
  return g_str_has_suffix (name->str, "basic_string") ? "std::string"
                                                      : keep (self, g_strdup (name->str));
}

/* Appends the library call that allocates, and where to look. */
static void
set_detail (Wording *self, const char *detail)
{
  if (self->finding->other != CG_NONE && self->finding->other_share > 0.5)
    detail = SAY (_ ("%s It allocates through %s."), detail, say_library_call (self));
  self->detail = self->place != NULL ? SAY (_ ("%s See %s."), detail, self->place) : detail;
}

void
cg_word_holder (Wording *self)
{
  const CgAnalysis *analysis = self->findings->analysis;
  const CgRange range = analysis->scope.range;
  /* Massif's snapshot is the peak, while V8's and Go's are of any moment. */
  const gboolean is_peak =
      cg_profile_has_heap_logs (analysis->profile)
      || self->finding->event == cg_profile_find_heap_event (analysis->profile, CG_HEAP_PEAK);

  if (cg_range_is_moment (range))
    self->headline = SAY (_ ("%s holds %s of the memory at %s."), self->name, self->share,
                          say_time (self, range.from));
  else
    self->headline = SAY (!is_peak                    ? _ ("%s holds %s of the memory in use.")
                          : cg_range_is_whole (range) ? _ ("%s holds %s of the peak.")
                                                      : _ ("%s holds %s of the range’s peak."),
                          self->name, self->share);
  set_detail (self, SAY (_ ("That is %s of %s."), self->cost, say_base (self)));
}

void
cg_word_allocator (Wording *self)
{
  self->headline = SAY (cg_event_type_get_unit (get_event (self)) == CG_UNIT_BYTES
                            ? _ ("%s allocates %s of all bytes.")
                            : _ ("%s makes %s of all allocations."),
                        self->name, self->share);
  set_detail (self, SAY (_ ("That is %s of %s."), self->cost, say_base (self)));
}

void
cg_word_leak (Wording *self)
{
  const gboolean is_whole = cg_scope_is_whole (self->findings->analysis->scope);

  self->headline =
      SAY (is_whole ? _ ("%s leaks %s.") : _ ("%s leaves %s behind."), self->name, self->cost);
  set_detail (self, SAY (is_whole ? _ ("That is %s of the %s that were never freed.")
                                  : _ ("That is %s of the %s that the range did not free again."),
                         self->share, say_base (self)));
}

void
cg_word_growth (Wording *self)
{
  self->headline =
      SAY (_ ("%s grows steadily, from %s to %s."), self->name, say_base (self), self->cost);
  set_detail (self, SAY (_ ("It holds more and more from %s to %s."),
                         say_time (self, self->finding->range.from),
                         say_time (self, self->finding->range.to)));
}

void
cg_word_temporary (Wording *self)
{
  const CgFinding *finding = self->finding;

  if (finding->count == CG_COST_UNKNOWN)
    {
      self->headline = SAY (_ ("%s makes %s short-lived allocations."), self->name, self->cost);
      set_detail (self,
                  SAY (_ ("That is %s of all allocations, and it holds on to next to nothing."),
                       self->share));
      return;
    }
  self->headline = SAY (_ ("%s makes %s temporary allocations."), self->name, self->cost);
  set_detail (self, SAY (_ ("Each is freed before anything else is allocated. They are %s of all "
                            "allocations, and %s of its own."),
                         self->share,
                         keep (self, cg_text_for_rough_share ((double) finding->cost
                                                              / (double) finding->count))));
}

void
cg_word_unread (Wording *self)
{
  self->headline = SAY (_ ("%s allocates memory that is written but never read."), self->name);
  set_detail (self, SAY (_ ("The program writes %s to it, %s of all that it writes to the heap."),
                         self->cost, self->share));
}

void
cg_word_added_levels (Wording *self)
{
  const guint count = (guint) self->finding->count;

  self->headline = SAY (ngettext ("These figures add up the memory of %u part.",
                                  "These figures add up the memory of %u parts.", count),
                        count);
  self->detail = _ ("It may never have been held at one moment. Select one part, or compare them.");
}
