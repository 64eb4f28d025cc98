/* The model's objects are immutable, so all their properties are read-only. */
#pragma once

#include <glib-object.h>

#define CG_READ_ONLY (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)

static inline GParamSpec *
cg_property_string (const char *name)
{
  return g_param_spec_string (name, NULL, NULL, NULL, CG_READ_ONLY);
}

static inline GParamSpec *
cg_property_boolean (const char *name)
{
  return g_param_spec_boolean (name, NULL, NULL, FALSE, CG_READ_ONLY);
}

static inline GParamSpec *
cg_property_uint (const char *name)
{
  return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, CG_READ_ONLY);
}

/* G_MININT64 is CG_COST_UNKNOWN. */
static inline GParamSpec *
cg_property_cost (const char *name)
{
  return g_param_spec_int64 (name, NULL, NULL, G_MININT64, G_MAXINT64, 0, CG_READ_ONLY);
}

static inline GParamSpec *
cg_property_object (const char *name, GType type)
{
  return g_param_spec_object (name, NULL, NULL, type, CG_READ_ONLY);
}
