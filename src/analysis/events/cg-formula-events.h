/* Derived events with any formula, among them those that users define. A formula never names
 * another: that one is spelled out in it. The profile that is given stays as it is, and a new
 * one shares its parts, so any thread may call these. */
#pragma once

#include "model/cg-builder.h"
#include "state/cg-annotations.h"

/* Adds the event to the builder's profile, which must have all its parts and the events that
 * @formula names. On failure *@culprit, unless it is NULL, is the piece of @formula at fault. */
gboolean cg_formula_event_add (CgBuilder *builder, const char *name, const char *formula,
                               CgFormulaSpan *culprit, GError **error);

/* Returns @profile with those of @formulas, an array of CgUserEvent, that it has the inputs for.
 * They may use each other in any order, and replace those that were applied before. */
CgProfile *cg_user_events_apply (CgProfile *profile, const GPtrArray *formulas);
gboolean cg_user_events_are_applied (CgProfile *profile, const GPtrArray *formulas);
/* Like cg_user_events_apply(), but fails unless @event, which is among @formulas, can be used. */
CgProfile *cg_user_events_check (CgProfile *profile, const GPtrArray *formulas,
                                 const CgUserEvent *event, CgFormulaSpan *culprit, GError **error);
/* Returns @annotations with those of the @kept CgUserEvents that are new and fit @profile. */
CgAnnotations *cg_user_events_adopt (CgAnnotations *annotations, const GPtrArray *kept,
                                     CgProfile *profile);
