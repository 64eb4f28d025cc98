/* The colours of every drawing, in light and in dark. A theme turns a hue and a tone into a colour;
 * cg-palette.h says which hue a function has. All of it is constant, for any thread. */
#pragma once

#include "state/cg-annotations.h"

typedef struct
{
  double red;
  double green;
  double blue;
} CgColour;

typedef struct
{
  gboolean dark;
  float faint_alpha; /* of text that matters less */
  CgColour background;
  CgColour text;
  CgColour dim_text;
  CgColour edge;
  CgColour back_edge;
  CgColour accent;
} CgTheme;

/* Lent, for good. */
const CgTheme *cg_theme_get (gboolean dark);
const CgTheme *cg_theme_get_high_contrast (gboolean dark);

/* A hue is an angle in degrees, or one of these negative whole numbers. Those for owners and
 * modules differ in lightness too, so that they stay apart in every kind of colour blindness. */
#define CG_HUE_GREY (-1.0)
#define CG_HUE_LIBRARY (-2.0)
#define CG_HUE_RUNTIME (-3.0)
#define CG_HUE_KERNEL (-4.0)
#define CG_HUE_MODULE(rank) (-5.0 - (rank))
/* The last of them is shared by all further modules. */
#define CG_N_MODULE_HUES 7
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

/* Blue and orange, which stay apart in every kind of colour blindness. */
#define CG_HUE_LESS 250.0
#define CG_HUE_MORE 55.0
/* From the first through grey to the second, for a cg_pair_get_trend(). The theme's text can be
 * read on it. What is gone or new (-1 and 1) lies off that scale, in violet and red. */
CgColour cg_theme_tint_trend (const CgTheme *self, double trend);

/* For colouring by function: it follows from the name alone, so it is the same in every run. */
double cg_hue_of_node (const CgCallGraph *graph, CgId node);
double cg_hue_of_note (CgNoteColour colour);
