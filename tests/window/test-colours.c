/* What colours mean, that they can be told apart, and that exports show them. */

#include "render/cg-legend.h"
#include "render/cg-palette.h"
#include "render/report/cg-export.h"
#include "support/cg-test.h"

#include <math.h>

#define N_HUES (3 + CG_N_MODULE_HUES)
/* In Oklab, where about 0.02 is just noticeable. */
#define MIN_DISTANCE 0.04

/* 50% in shop, 25% in a library under it, 20% in bank, and 5% in main itself. */
#define SHOP                                                                                       \
  "events: Ir\nob=/home/ann/shop\nfl=/home/ann/main.cpp\nfn=main\n1 5\n"                           \
  "cfn=shop::add()\ncalls=1 1\n2 75\ncfn=bank::pay()\ncalls=1 1\n3 20\n"                           \
  "fn=bank::pay()\n1 20\n"                                                                         \
  "fn=shop::add()\n1 50\ncob=/usr/lib/libz.so.1\ncfi=???\ncfn=deflate\ncalls=1 1\n2 25\n"          \
  "ob=/usr/lib/libz.so.1\nfl=???\nfn=deflate\n1 25\n"

typedef struct
{
  double v[3];
} Triple;

static Triple
multiply (const double matrix[3][3], Triple in)
{
  Triple out = { { 0 } };

  for (int i = 0; i < 9; i++)
    out.v[i / 3] += matrix[i / 3][i % 3] * in.v[i % 3];
  return out;
}

static Triple
to_linear (CgColour colour)
{
  Triple out = { { colour.red, colour.green, colour.blue } };

  for (int i = 0; i < 3; i++)
    out.v[i] = out.v[i] <= 0.04045 ? out.v[i] / 12.92 : pow ((out.v[i] + 0.055) / 1.055, 2.4);
  return out;
}

/* Normal sight, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and Fernandes
 * model them. */
static Triple
see (CgColour colour, int sight)
{
  static const double sights[4][3][3] = {
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    { { 0.152, 1.053, -0.205 }, { 0.115, 0.786, 0.099 }, { -0.004, -0.048, 1.052 } },
    { { 0.367, 0.861, -0.228 }, { 0.280, 0.673, 0.047 }, { -0.012, 0.043, 0.969 } },
    { { 1.256, -0.077, -0.179 }, { -0.078, 0.931, 0.148 }, { 0.005, 0.691, 0.304 } },
  };
  static const double to_cones[3][3] = { { 0.4122, 0.5363, 0.0514 },
                                         { 0.2119, 0.6807, 0.1074 },
                                         { 0.0883, 0.2817, 0.6300 } };
  static const double to_oklab[3][3] = { { 0.2105, 0.7936, -0.0041 },
                                         { 1.9780, -2.4286, 0.4506 },
                                         { 0.0259, 0.7828, -0.8087 } };
  Triple cones = multiply (to_cones, multiply (sights[sight], to_linear (colour)));

  for (int i = 0; i < 3; i++)
    cones.v[i] = cbrt (cones.v[i]);
  return multiply (to_oklab, cones);
}

static double
get_least_distance (CgColour first, CgColour second)
{
  double least = INFINITY;

  for (int sight = 0; sight < 4; sight++)
    {
      const Triple a = see (first, sight);
      const Triple b = see (second, sight);

      least = fmin (least, hypot (a.v[0] - b.v[0], hypot (a.v[1] - b.v[1], a.v[2] - b.v[2])));
    }
  return least;
}

/* As WCAG defines it. */
static double
get_contrast (CgColour first, CgColour second)
{
  const Triple a = to_linear (first);
  const Triple b = to_linear (second);
  const double ratio = (0.2126 * a.v[0] + 0.7152 * a.v[1] + 0.0722 * a.v[2] + 0.05)
                       / (0.2126 * b.v[0] + 0.7152 * b.v[1] + 0.0722 * b.v[2] + 0.05);

  return fmax (ratio, 1 / ratio);
}

static void
test_hues_stay_apart (void)
{
  for (int dark = 0; dark < 2; dark++)
    {
      const CgTheme *theme = cg_theme_get (dark);

      for (int i = 0; i < N_HUES; i++)
        {
          const CgColour colour = cg_theme_tint (theme, CG_HUE_LIBRARY - i, CG_TONE_MEDIUM);

          g_assert_cmpfloat (get_contrast (colour, theme->text), >=, 4.5);
          for (int k = 0; k < i; k++)
            g_assert_cmpfloat (get_least_distance (colour, cg_theme_tint (theme, CG_HUE_LIBRARY - k,
                                                                          CG_TONE_MEDIUM)),
                               >=, MIN_DISTANCE);
        }
      g_assert_cmpfloat (
          get_contrast (cg_theme_tint (theme, CG_HUE_RUNTIME, CG_TONE_MEDIUM), theme->dim_text), >=,
          4.5);
      g_assert_cmpfloat (
          get_least_distance (cg_theme_tint_trend (theme, -0.5), cg_theme_tint_trend (theme, 0.5)),
          >=, MIN_DISTANCE);
    }
}

static double
get_hue (const CgAnalysis *analysis, const char *name)
{
  return cg_palette_get_hue (analysis, cg_test_find (analysis, name));
}

static void
assert_legend (const CgAnalysis *analysis, const char *expected)
{
  g_autoptr (CgLegend) legend = cg_legend_new (analysis);
  g_autoptr (GString) titles = g_string_new (NULL);

  for (gsize i = 0; i < legend->entries.length; i++)
    g_string_append_printf (titles, "%s%s", i > 0 ? ", " : "", legend->entries.items[i].title);
  g_assert_cmpstr (titles->str, ==, expected);
}

static CgAnalysis *
reanalyse (const CgAnalysis *analysis, const CgViewState *state)
{
  return cg_analysis_new (analysis->profile, state, analysis, NULL, NULL);
}

static void
test_ownership (void)
{
  g_autoptr (CgAnalysis) plain = cg_test_analyse_text (SHOP);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgTarget) pay = cg_test_target (plain, "bank::pay()");
  g_autoptr (CgAnalysis) focused = NULL;
  g_autoptr (CgAnalysis) marked = NULL;
  g_autoptr (CgAnalysis) by_function = NULL;

  assert_legend (plain, "Your code: main.cpp, shop, bank, Libraries");
  g_assert_cmpfloat (get_hue (plain, "shop::add()"), ==, CG_HUE_MODULE (1));
  g_assert_cmpfloat (get_hue (plain, "bank::pay()"), ==, CG_HUE_MODULE (2));
  g_assert_cmpfloat (get_hue (plain, "deflate"), ==, CG_HUE_LIBRARY);

  /* A module keeps its hue when a filter makes it the heaviest. */
  cg_filters_add (&state->filters, CG_FILTER_FOCUS, pay);
  focused = reanalyse (plain, state);
  assert_legend (focused, "Your code: bank");
  g_assert_cmpfloat (get_hue (focused, "bank::pay()"), ==, CG_HUE_MODULE (2));

  cg_filters_remove (&state->filters, 0);
  cg_set_strv (&state->not_mine, (char *[]){ "bank::", NULL });
  marked = reanalyse (plain, state);
  assert_legend (marked, "Your code: main.cpp, shop, Libraries");
  g_assert_cmpfloat (get_hue (marked, "bank::pay()"), ==, CG_HUE_LIBRARY);

  state->colouring = CG_COLOUR_BY_FUNCTION;
  by_function = reanalyse (plain, state);
  assert_legend (by_function, "");
  g_assert_cmpfloat (get_hue (by_function, "deflate"), >=, 0);
}

static cairo_status_t
read_png (void *stream, unsigned char *bytes, unsigned int length)
{
  gsize n_read;

  g_input_stream_read_all (stream, bytes, length, &n_read, NULL, NULL);
  return n_read == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

static cairo_surface_t *
draw (const CgAnalysis *analysis, CgPage page, gboolean dark)
{
  g_autoptr (CgViewState) state = cg_view_state_copy (analysis->state);
  g_autoptr (CgAnnotations) annotations = cg_annotations_new ();
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GBytes) png = NULL;
  cairo_surface_t *picture;

  state->page = page;
  png = cg_export (&(CgPicture){ analysis, state, annotations, CG_PICTURE_PNG, 400, dark }, NULL,
                   NULL);
  stream = g_memory_input_stream_new_from_bytes (png);
  picture = cairo_image_surface_create_from_png_stream (read_png, stream);
  g_assert_cmpint (cairo_surface_status (picture), ==, CAIRO_STATUS_SUCCESS);
  return picture;
}

static gboolean
is_colour (guint32 pixel, CgColour colour)
{
  return fabs ((pixel >> 16 & 255) - 255 * colour.red) < 1.5
         && fabs ((pixel >> 8 & 255) - 255 * colour.green) < 1.5
         && fabs ((pixel & 255) - 255 * colour.blue) < 1.5;
}

/* The longest unbroken run of @colour in a row from @top on, at the drawing's own scale, which is
 * half the PNG's. */
static int
measure_run (cairo_surface_t *picture, CgColour colour, int top)
{
  int longest = 0;

  for (int y = top; y < cairo_image_surface_get_height (picture); y++)
    {
      const guint32 *row =
          (gconstpointer) (cairo_image_surface_get_data (picture)
                           + (gsize) y * (gsize) cairo_image_surface_get_stride (picture));

      for (int x = 0, run = 0; x < cairo_image_surface_get_width (picture); x++)
        {
          run = is_colour (row[x], colour) ? run + 1 : 0;
          longest = MAX (longest, run);
        }
    }
  return longest / 2;
}

static void
test_export (void)
{
  static const double hues[] = { CG_HUE_MODULE (0), CG_HUE_MODULE (1), CG_HUE_MODULE (2),
                                 CG_HUE_LIBRARY };
  static const int widths[] = { 400, 300, 80, 100 };
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (SHOP);

  for (int dark = 0; dark < 2; dark++)
    {
      const CgTheme *theme = cg_theme_get (dark);
      cairo_surface_t *flame = draw (analysis, CG_PAGE_FLAME, dark);
      cairo_surface_t *graph = draw (analysis, CG_PAGE_GRAPH, dark);
      cairo_surface_t *map = draw (analysis, CG_PAGE_MAP, dark);
      const int legend_top = cairo_image_surface_get_height (flame) - 2 * 36;

      for (gsize i = 0; i < G_N_ELEMENTS (hues); i++)
        {
          const CgColour colour = cg_theme_tint (theme, hues[i], CG_TONE_MEDIUM);

          /* A tile is as wide as its share, less the pixel that parts it from the next. */
          g_assert_cmpint (measure_run (flame, colour, 0), ==, widths[i] - 1);
          g_assert_cmpint (measure_run (flame, colour, legend_top), ==, (int) CG_LEGEND_SWATCH - 2);
          g_assert_cmpint (measure_run (graph, colour, 0), >, (int) CG_LEGEND_SWATCH);
          g_assert_cmpint (measure_run (map, colour, 0), >, 50);
        }
      g_assert_cmpint (measure_run (flame, theme->background, 0), >, 400);
      g_assert_cmpint (
          measure_run (flame, cg_theme_tint (theme, CG_HUE_MODULE (3), CG_TONE_MEDIUM), 0), ==, 0);
      cairo_surface_destroy (flame);
      cairo_surface_destroy (graph);
      cairo_surface_destroy (map);
    }
}

/* What is gone has another colour than what fell, and stripes for those who cannot see that. */
static void
test_gone_and_fell (void)
{
  g_autoptr (CgDocument) before =
      cg_test_load (cg_test_write ("before", "main;gone 100\nmain;fell 200\n"));
  g_autoptr (CgDocument) after = cg_test_load (cg_test_write ("after", "main;fell 100\n"));
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  const CgTheme *theme = cg_theme_get (FALSE);
  cairo_surface_t *flame;

  state->compare.mode = CG_COMPARE_FILE;
  analysis = cg_analysis_new_with_base (after->profile, before->profile, state, NULL, NULL, NULL);
  assert_legend (analysis, "Gone, Fell, Same, Grew, New");
  flame = draw (analysis, CG_PAGE_FLAME, FALSE);
  g_assert_cmpint (measure_run (flame, cg_theme_tint_trend (theme, -0.5), 0), >, 200);
  g_assert_cmpint (measure_run (flame, cg_theme_tint_trend (theme, -1), 0), >, 1);
  g_assert_cmpint (measure_run (flame, cg_theme_tint_trend (theme, -1), 0), <, 10);
  cairo_surface_destroy (flame);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/colours/hues-stay-apart", test_hues_stay_apart);
  g_test_add_func ("/colours/ownership", test_ownership);
  g_test_add_func ("/colours/export", test_export);
  g_test_add_func ("/colours/gone-and-fell", test_gone_and_fell);
  return g_test_run ();
}
