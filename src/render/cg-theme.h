/* The colours of every drawing, in light and in dark. */
#pragma once

#include "model/cg-annotations.h"

typedef struct
{
  double red;
  double green;
  double blue;
} CgColour;

typedef struct
{
  gboolean dark;
  CgColour background;
  CgColour text;
  CgColour dim_text;
  CgColour edge;
  CgColour back_edge;
  CgColour accent;
} CgTheme;

/* Lent, for good. */
const CgTheme *cg_theme_get (gboolean dark);

/* A hue is an angle in degrees, or this for grey. */
#define CG_HUE_GREY (-1.0)
/* Of the self cost of lines and instructions. */
#define CG_HUE_HEAT 35.0

/* The theme's text can be read on the first two tones, whatever the hue. */
typedef enum
{
  CG_TONE_SOFT,
  CG_TONE_MEDIUM,
  CG_TONE_STRONG,
} CgTone;

CgColour cg_theme_tint (const CgTheme *self, double hue, CgTone tone);

/* It follows from the function's name alone, so it is the same in every view and every run. */
double cg_hue_of_node (const CgCallGraph *graph, CgId node);
double cg_hue_of_note (CgNoteColour colour);
