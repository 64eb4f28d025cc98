#include "model/cg-event-type.h"

#include "base/cg-property.h"
#include "model/cg-known-events.h"

#include <math.h>

const char *const cg_event_kind_names[] = {
  "summed", "inclusive", "point", "derived", "level", NULL
};
const char *const cg_unit_names[] = { "count", "seconds", "bytes", NULL };

struct _CgEventType
{
  GObject parent_instance;
  char *name;
  char *description;
  char *formula;
  CgKnownEvent meaning;
  CgTerm *terms;
  guint n_terms;
  CgExpression expression;
};

enum
{
  PROP_NAME = 1,
  PROP_TITLE,
  PROP_KIND,
  PROP_UNIT,
  PROP_SCALE,
  PROP_FORMULA,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (CgEventType, cg_event_type, G_TYPE_OBJECT)

static void
cg_event_type_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CgEventType *self = CG_EVENT_TYPE (object);

  switch (id)
    {
    case PROP_NAME:
      g_value_set_string (value, self->name);
      break;
    case PROP_TITLE:
      g_value_set_string (value, cg_event_type_get_title (self));
      break;
    case PROP_KIND:
      g_value_set_string (value, cg_event_kind_names[self->meaning.kind]);
      break;
    case PROP_UNIT:
      g_value_set_string (value, cg_unit_names[self->meaning.unit]);
      break;
    case PROP_SCALE:
      g_value_set_double (value, self->meaning.scale);
      break;
    case PROP_FORMULA:
      g_value_set_string (value, self->formula);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cg_event_type_finalize (GObject *object)
{
  CgEventType *self = CG_EVENT_TYPE (object);

  g_free (self->name);
  g_free (self->description);
  g_free (self->formula);
  g_free (self->terms);
  g_clear_pointer (&self->expression.formula, cg_formula_free);
  g_free (self->expression.inputs);
  g_free (self->expression.scales);
  G_OBJECT_CLASS (cg_event_type_parent_class)->finalize (object);
}

static void
cg_event_type_class_init (CgEventTypeClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = cg_event_type_get_property;
  object_class->finalize = cg_event_type_finalize;
  properties[PROP_NAME] = cg_property_string ("name");
  properties[PROP_TITLE] = cg_property_string ("title");
  properties[PROP_KIND] = cg_property_string ("kind");
  properties[PROP_UNIT] = cg_property_string ("unit");
  properties[PROP_SCALE] =
      g_param_spec_double ("scale", NULL, NULL, 0, G_MAXDOUBLE, 1, CG_READ_ONLY);
  properties[PROP_FORMULA] = cg_property_string ("formula");
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cg_event_type_init (CgEventType *self)
{
}

CgEventType *
cg_event_type_new (const char *name)
{
  CgEventType *self = g_object_new (CG_TYPE_EVENT_TYPE, NULL);

  self->name = g_utf8_make_valid (name, -1);
  self->meaning = cg_known_event_lookup (self->name);
  return self;
}

const char *
cg_event_type_get_name (CgEventType *self)
{
  return self->name;
}

const char *
cg_event_type_get_description (CgEventType *self)
{
  return self->description;
}

const char *
cg_event_type_get_title (CgEventType *self)
{
  if (self->description != NULL)
    return self->description;
  return self->meaning.title != NULL ? self->meaning.title : self->name;
}

CgEventKind
cg_event_type_get_kind (CgEventType *self)
{
  return self->meaning.kind;
}

CgUnit
cg_event_type_get_unit (CgEventType *self)
{
  return self->meaning.unit;
}

double
cg_event_type_get_scale (CgEventType *self)
{
  return self->meaning.scale;
}

const char *
cg_event_type_get_formula (CgEventType *self)
{
  return self->formula;
}

const CgTerm *
cg_event_type_get_terms (CgEventType *self, guint *n_terms)
{
  *n_terms = self->n_terms;
  return self->terms;
}

void
cg_event_type_set_description (CgEventType *self, const char *description)
{
  g_free (self->description);
  self->description =
      description != NULL && *description != '\0' ? g_utf8_make_valid (description, -1) : NULL;
}

void
cg_event_type_set_kind (CgEventType *self, CgEventKind kind)
{
  self->meaning.kind = kind;
}

void
cg_event_type_set_unit (CgEventType *self, CgUnit unit, double scale)
{
  self->meaning.unit = unit;
  self->meaning.scale = scale;
}

void
cg_event_type_set_formula (CgEventType *self, const char *formula, const CgTerm *terms,
                           guint n_terms)
{
  g_return_if_fail (self->formula == NULL);

  self->meaning.kind = CG_EVENT_DERIVED;
  self->formula = g_utf8_make_valid (formula, -1);
  self->terms = g_memdup2 (terms, n_terms * sizeof *terms);
  self->n_terms = n_terms;
}

void
cg_event_type_take_expression (CgEventType *self, const char *formula,
                               const CgExpression *expression)
{
  cg_event_type_set_formula (self, formula, NULL, 0);
  self->expression = *expression;
}

const CgExpression *
cg_event_type_get_expression (CgEventType *self)
{
  return self->expression.formula != NULL ? &self->expression : NULL;
}

gboolean
cg_event_type_is_ratio (CgEventType *self)
{
  return self->expression.formula != NULL && !self->expression.adds_up;
}

CgCost
cg_event_type_evaluate (CgEventType *self, const CgCost *inputs)
{
  /* The length of a formula bounds this. */
  double *values = g_newa (double, self->expression.n_inputs);
  double stored;

  for (guint i = 0; i < self->expression.n_inputs; i++)
    values[i] =
        inputs[i] != CG_COST_UNKNOWN ? (double) inputs[i] * self->expression.scales[i] : NAN;
  stored = cg_formula_evaluate (self->expression.formula, values) / self->meaning.scale;
  return fabs (stored) < (double) CG_COST_MAX ? llround (stored) : CG_COST_UNKNOWN;
}
