#include "present/cg-column-text.h"

#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>
#include <math.h>

CgColumnValue
cg_column_get_value (const CgColumn *self, const CgEntry *entry)
{
  return cg_column_is_text (self) ? (CgColumnValue){ .text = self->dup_text (entry) }
                                  : (CgColumnValue){ .number = self->get_number (entry) };
}

static CgColumnText
take_text (char *text)
{
  return (
      CgColumnText){ .share = g_strdup (""), .text = text, .exact = CG_COST_UNKNOWN, .bar = NAN };
}

static CgCost
get_exact (const CgFigures *figures, CgCost cost)
{
  return cg_event_is_plain_count (cg_figures_get_event_type (figures)) ? cost : CG_COST_UNKNOWN;
}

CgColumnText
cg_column_text_for_cost (const CgFigures *figures, CgCost cost, gboolean is_bound)
{
  const double share = cg_figures_get_share (figures, cost);

  return (CgColumnText){ .share = cg_text_for_share (share, is_bound),
                         .text = cg_text_for_cost (cg_figures_get_event_type (figures), cost),
                         .exact = get_exact (figures, cost),
                         .bar = isnan (share) ? share : fmin (fabs (share), 1) };
}

static CgColumnText
format_compared (const CgColumn *self, const CgEntry *entry, CgCost cost)
{
  const CgFigures *figures = entry->figures;
  const double largest = figures->comparison->largest_changes[entry->compares_inclusive != FALSE];
  const CgPair pair = cg_entry_get_pair (entry);
  CgColumnText text = take_text (
      self->format == CG_FORMAT_CHANGE ? cg_text_for_change (figures, pair)
      : entry->kind == CG_ENTRY_FUNCTION
          ? cg_text_for_mean (figures, entry->row.node, entry->compares_inclusive, self->side)
          : cg_text_for_side (figures, cost));

  text.exact = figures->comparison->by_share ? CG_COST_UNKNOWN : get_exact (figures, cost);
  text.is_faint = cg_pair_is_noise (pair);
  if (self->format == CG_FORMAT_CHANGE)
    text.bar = text.is_faint ? 0 : fmin (cg_cost_weight (cost) / MAX (largest, 1), 1);
  if (self->format == CG_FORMAT_CHANGE && pair.verdict == CG_VERDICT_SAME)
    text.exact = CG_COST_UNKNOWN;
  return text;
}

CgColumnText
cg_column_format_value (const CgColumn *self, const CgEntry *entry, CgColumnValue value)
{
  const gboolean is_nested = self->format == CG_FORMAT_COST && cg_entry_is_nested_call (entry);
  g_autofree char *words = value.text;
  CgColumnText text;

  switch (self->format)
    {
    case CG_FORMAT_NAME:
      text = take_text (cg_text_drop_version (words));
      break;
    case CG_FORMAT_COST:
      text = is_nested ? take_text (g_strdup (_ ("recursive")))
                       : cg_column_text_for_cost (entry->figures, value.number,
                                                  self->is_bound != NULL && self->is_bound (entry));
      break;
    case CG_FORMAT_COST_PER_CALL:
      text = take_text (cg_text_for_cost_per_call (cg_figures_get_event_type (entry->figures),
                                                   value.number, entry->row.count));
      break;
    case CG_FORMAT_COUNT:
    case CG_FORMAT_FLAG:
      text = take_text (cg_text_for_count (value.number));
      text.exact = value.number;
      break;
    case CG_FORMAT_SIDE:
    case CG_FORMAT_CHANGE:
      text = format_compared (self, entry, value.number);
      break;
    case CG_FORMAT_TEXT:
    case CG_FORMAT_WORD:
    case CG_FORMAT_REAL:
    default:
      text = take_text (g_steal_pointer (&words));
    }
  text.is_faint |=
      self->is_faint || is_nested || (self->format == CG_FORMAT_COST && value.number == 0);
  return text;
}

CgColumnText
cg_column_format (const CgColumn *self, const CgEntry *entry)
{
  return cg_column_format_value (self, entry, cg_column_get_value (self, entry));
}

void
cg_column_text_clear (CgColumnText *self)
{
  g_free (self->share);
  g_free (self->text);
}
