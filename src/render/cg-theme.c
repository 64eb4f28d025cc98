#include "render/cg-theme.h"

#include <math.h>

#define HUE_GONE 305.0
#define HUE_NEW 22.0

static const CgTheme themes[] = {
  { .dark = FALSE,
    .faint_alpha = 0.66F,
    .background = { 1, 1, 1 },
    .text = { 0.11, 0.11, 0.13 },
    .dim_text = { 0.36, 0.36, 0.39 },
    .edge = { 0.55, 0.56, 0.6 },
    .back_edge = { 0.78, 0.36, 0 },
    .accent = { 0.11, 0.44, 0.85 } },
  { .dark = TRUE,
    .faint_alpha = 0.66F,
    .background = { 0.118, 0.118, 0.118 },
    .text = { 0.97, 0.97, 0.97 },
    .dim_text = { 0.75, 0.75, 0.77 },
    .edge = { 0.5, 0.51, 0.55 },
    .back_edge = { 1, 0.64, 0.28 },
    .accent = { 0.47, 0.68, 0.93 } },
  { .dark = FALSE,
    .faint_alpha = 0.9F,
    .background = { 1, 1, 1 },
    .text = { 0, 0, 0 },
    .dim_text = { 0.1, 0.1, 0.1 },
    .edge = { 0.15, 0.15, 0.17 },
    .back_edge = { 0.55, 0.22, 0 },
    .accent = { 0, 0.27, 0.65 } },
  { .dark = TRUE,
    .faint_alpha = 0.9F,
    .background = { 0.118, 0.118, 0.118 },
    .text = { 1, 1, 1 },
    .dim_text = { 0.93, 0.93, 0.93 },
    .edge = { 0.85, 0.85, 0.88 },
    .back_edge = { 1, 0.75, 0.45 },
    .accent = { 0.62, 0.8, 1 } },
};

const CgTheme *
cg_theme_get (gboolean dark)
{
  return &themes[dark ? 1 : 0];
}

const CgTheme *
cg_theme_get_high_contrast (gboolean dark)
{
  return &themes[dark ? 3 : 2];
}

static double
encode_srgb (double linear)
{
  linear = CLAMP (linear, 0, 1);
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

static double
cube (double x)
{
  return x * x * x;
}

static CgColour
from_oklab (double lightness, double chroma, double hue)
{
  const double a = chroma * cos (hue * G_PI / 180);
  const double b = chroma * sin (hue * G_PI / 180);
  const double l = cube (lightness + 0.3963378 * a + 0.2158038 * b);
  const double m = cube (lightness - 0.1055613 * a - 0.0638542 * b);
  const double s = cube (lightness - 0.0894842 * a - 1.2914855 * b);

  return (CgColour){
    encode_srgb (4.0767417 * l - 3.3077116 * m + 0.2309699 * s),
    encode_srgb (-1.2684380 * l + 2.6097574 * m - 0.3413194 * s),
    encode_srgb (-0.0041961 * l - 0.7034186 * m + 1.7076147 * s),
  };
}

/* The medium tones of the hues from CG_HUE_LIBRARY down, as lightness, chroma and angle in Oklab.
 * They were searched for the greatest least distance under simulated colour blindness, which the
 * render test measures. */
static const double owner_tints[2][3 + CG_N_MODULE_HUES][3] = {
  { { 0.87, 0.004, 260 },
    { 0.945, 0.003, 260 },
    { 0.76, 0.004, 260 },
    { 0.81, 0.095, 250 },
    { 0.793, 0.125, 74 },
    { 0.91, 0.095, 150 },
    { 0.72, 0.1, 319 },
    { 0.872, 0.125, 92 },
    { 0.722, 0.124, 34 },
    { 0.868, 0.105, 214 } },
  { { 0.385, 0.004, 260 },
    { 0.3, 0.003, 260 },
    { 0.49, 0.004, 260 },
    { 0.48, 0.115, 253 },
    { 0.452, 0.098, 69 },
    { 0.534, 0.06, 146 },
    { 0.36, 0.124, 319 },
    { 0.535, 0.108, 96 },
    { 0.365, 0.124, 34 },
    { 0.535, 0.091, 202 } },
};

static CgColour
tint_owner (const CgTheme *self, double hue, CgTone tone)
{
  const double *medium = owner_tints[self->dark][(int) (CG_HUE_LIBRARY - hue)];
  const double lightness = medium[0];

  if (tone == CG_TONE_SOFT)
    return from_oklab (self->dark ? 0.2 + lightness * 0.27 : 0.73 + lightness * 0.26,
                       medium[1] * 0.36, medium[2]);
  if (tone == CG_TONE_STRONG)
    return from_oklab (lightness + (self->dark ? 0.22 : -0.19), medium[1] * 1.25, medium[2]);
  return from_oklab (lightness, medium[1], medium[2]);
}

/* Tones are fixed in the Oklab colour space, where every hue looks equally light. */
CgColour
cg_theme_tint (const CgTheme *self, double hue, CgTone tone)
{
  static const double lightnesses[2][3] = { { 0.955, 0.86, 0.6 }, { 0.31, 0.44, 0.72 } };
  static const double chromas[2][3] = { { 0.022, 0.075, 0.12 }, { 0.03, 0.072, 0.115 } };

  if (hue <= CG_HUE_LIBRARY)
    return tint_owner (self, hue, tone);
  return from_oklab (lightnesses[self->dark][tone],
                     hue == CG_HUE_GREY ? 0 : chromas[self->dark][tone], hue);
}

/* The root lets a change of a few percent be seen. */
CgColour
cg_theme_tint_trend (const CgTheme *self, double trend)
{
  const double strength = sqrt (fabs (trend));

  if (strength >= 1)
    return from_oklab (self->dark ? 0.45 : 0.76, 0.12, trend > 0 ? HUE_NEW : HUE_GONE);
  return from_oklab (self->dark ? 0.34 + 0.17 * strength : 0.92 - 0.18 * strength, 0.14 * strength,
                     trend > 0 ? CG_HUE_MORE : CG_HUE_LESS);
}

double
cg_hue_of_node (const CgCallGraph *graph, CgId node)
{
  if (node == CG_NONE || cg_call_graph_is_cycle (graph, node))
    return CG_HUE_GREY;
  return cg_hash_words (g_str_hash (cg_symbols_get_name (
                            graph->symbols, graph->symbols->functions.items[node].canonical)),
                        0)
         % 360;
}

double
cg_hue_of_note (CgNoteColour colour)
{
  static const double hues[] = {
    [CG_NOTE_PLAIN] = CG_HUE_GREY, [CG_NOTE_RED] = 22,   [CG_NOTE_YELLOW] = 95,
    [CG_NOTE_GREEN] = 148,         [CG_NOTE_BLUE] = 250, [CG_NOTE_PURPLE] = 315,
  };

  return hues[colour];
}
