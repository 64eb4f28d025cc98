/* What a column of costs measures, and how it propagates. It is unchanged once its profile is
 * built, and then shared between threads and derived profiles. */
#pragma once

#include "base/cg-types.h"
#include "model/cg-event-kind.h"
#include "model/cg-formula.h"

#include <glib-object.h>

/* The names used in files and reports, in the order of the enums, NULL-terminated. */
extern const char *const cg_event_kind_names[];
extern const char *const cg_unit_names[];

/* A derived event is either the sum of its terms, each of which names a recorded event… */
typedef struct
{
  CgId event;
  CgCost factor;
} CgTerm;

/* …or an expression, whose inputs are events that are no expressions. It owns its fields. */
typedef struct
{
  CgFormula *formula;
  guint n_inputs;
  CgId *inputs;     /* for each name of the formula */
  double *scales;   /* of the inputs */
  gboolean adds_up; /* otherwise it is a ratio or the like, and has no shares */
} CgExpression;

#define CG_TYPE_EVENT_TYPE (cg_event_type_get_type ())
G_DECLARE_FINAL_TYPE (CgEventType, cg_event_type, CG, EVENT_TYPE, GObject)

CgEventType *cg_event_type_new (const char *name);

/* The name in the file, as UTF-8. */
const char *cg_event_type_get_name (CgEventType *self);
/* The file's own description, or NULL. */
const char *cg_event_type_get_description (CgEventType *self);
/* For people: the description, else a translated name for a well-known event, else the name. */
const char *cg_event_type_get_title (CgEventType *self);
CgEventKind cg_event_type_get_kind (CgEventType *self);
CgUnit cg_event_type_get_unit (CgEventType *self);
/* Units for each stored integer. */
double cg_event_type_get_scale (CgEventType *self);
/* NULL unless the event is derived. */
const char *cg_event_type_get_formula (CgEventType *self);
const CgTerm *cg_event_type_get_terms (CgEventType *self, guint *n_terms);
/* Lent. NULL unless it has one. */
const CgExpression *cg_event_type_get_expression (CgEventType *self);
gboolean cg_event_type_is_ratio (CgEventType *self);
/* The value of its expression for one cost of each input. */
CgCost cg_event_type_evaluate (CgEventType *self, const CgCost *inputs);

/* For builders. All arguments are copied. */
void cg_event_type_set_description (CgEventType *self, const char *description);
void cg_event_type_set_kind (CgEventType *self, CgEventKind kind);
void cg_event_type_set_unit (CgEventType *self, CgUnit unit, double scale);
void cg_event_type_set_formula (CgEventType *self, const char *formula, const CgTerm *terms,
                                guint n_terms);
/* Takes ownership of the fields of @expression. */
void cg_event_type_take_expression (CgEventType *self, const char *formula,
                                    const CgExpression *expression);
