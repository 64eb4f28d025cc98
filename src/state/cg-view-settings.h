/* The table of view settings: one row for each field of CgViewState. Defaults, copying, comparing,
 * the document's JSON and the window's actions all follow from it, so a new setting is one field
 * and one row. The table is constant, and any thread may read it. */
#pragma once

#include "state/cg-view-state.h"

/* Each names the C type of its field. */
typedef enum
{
  CG_SETTING_BOOLEAN, /* gboolean */
  CG_SETTING_CHOICE,  /* an enum, with `names` */
  CG_SETTING_NATURAL, /* guint, up to `max` */
  CG_SETTING_NUMBER,  /* double; from 0 to `max` if there is one */
  CG_SETTING_TEXT,    /* char *, in UTF-8; NULL only if `initial_text` is */
  CG_SETTING_TEXTS,   /* GStrv, never NULL */
  CG_SETTING_TARGET,  /* CgTarget *, or NULL */
  CG_SETTING_PARTS,   /* GBytes * with 0 or 1 for each part, or NULL */
  CG_SETTING_PATH,    /* GBytes * of guint32, or NULL */
  CG_SETTING_FILTERS, /* GArray * of CgFilter, never NULL */
  CG_SETTING_RANGE,   /* CgRange */
  CG_SETTING_BASE,    /* CgBase *, or NULL; cg-bases.h stores it */
} CgSettingType;

typedef struct
{
  gsize offset;
  CgSettingType type;
  CgChange change;   /* that a new value causes */
  const char *group; /* the object of a stored view that holds the key; NULL: the view itself */
  const char *key;   /* NULL: a view does not store it */

  const char *action; /* the window's action whose state it is; may be NULL */
  const char *const *names;
  double initial;
  const char *initial_text;
  double max;
} CgViewSetting;

extern const CgViewSetting cg_view_settings[];
extern const guint cg_n_view_settings;

#define CG_SETTING_FIELD(Type, state, setting) G_STRUCT_MEMBER (Type, state, (setting)->offset)

/* For the rows with an action, whose values are "b", "s" for a choice, "u" or "d". The result is
 * floating. A value out of range is clamped, and an unknown name gives the default. */
GVariant *cg_view_setting_to_variant (const CgViewSetting *self, const CgViewState *state);
void cg_view_setting_from_variant (const CgViewSetting *self, CgViewState *state, GVariant *value);
