/* "callgaze-cli export": a page as a picture, or all notes and views as HTML. */
#include "cli/cg-command.h"
#include "render/report/cg-export.h"
#include "render/report/cg-html-report.h"

#include <glib/gi18n.h>

/* Each is negative until it is given. */
typedef struct
{
  int view;
  int root;
  int caller_depth;
  int callee_depth;
  double threshold;
  gboolean icicle;
} Drawing;

static void
apply (const Drawing *drawing, gboolean has_function, CgViewState *state)
{
  static const CgPage pages[] = { CG_PAGE_GRAPH, CG_PAGE_FLAME, CG_PAGE_MAP, CG_PAGE_TIMELINE };

  if (drawing->view >= 0)
    state->page = pages[drawing->view];
  if (drawing->root >= 0 || has_function)
    state->flame_root = drawing->root >= 0 ? (CgFlameRoot) drawing->root : CG_FLAME_CALLEES;
  if (drawing->caller_depth >= 0)
    state->graph.caller_depth = (guint) MIN (drawing->caller_depth, CG_MAX_GRAPH_DEPTH);
  if (drawing->callee_depth >= 0)
    state->graph.callee_depth = (guint) MIN (drawing->callee_depth, CG_MAX_GRAPH_DEPTH);
  if (drawing->threshold >= 0)
    state->graph.threshold = MIN (drawing->threshold / 100, 1);
  state->icicle |= drawing->icicle;
  /* A map has no centre, so it shows what runs under the function. */
  if (has_function && state->page == CG_PAGE_MAP)
    cg_filters_add (&state->filters, CG_FILTER_FOCUS, state->centre);
}

static void
warn_of_idle_options (const Drawing *drawing, const CgPicture *picture, gboolean is_html)
{
  const CgPage page = picture->state->page;
  const gboolean is_flame = page == CG_PAGE_FLAME || page == CG_PAGE_TREE;
  const gboolean is_graph = !is_flame && page != CG_PAGE_MAP && page != CG_PAGE_TIMELINE;
  const char *when = _ ("on this view");

  cg_command_warn_idle (drawing->root >= 0 && !is_flame, "--root", when);
  cg_command_warn_idle (drawing->icicle && !is_flame, "--icicle", when);
  cg_command_warn_idle (drawing->caller_depth >= 0 && !is_graph, "--caller-depth", when);
  cg_command_warn_idle (drawing->callee_depth >= 0 && !is_graph, "--callee-depth", when);
  cg_command_warn_idle (drawing->threshold >= 0 && !is_graph, "--threshold", when);
  cg_command_warn_idle (picture->width != CG_PICTURE_DEFAULT_WIDTH && (is_graph || is_html),
                        "--width", when);
  cg_command_warn_idle (picture->dark && is_html, "--dark", _ ("on an HTML report"));
}

gboolean
cg_export_main (int argc, char **argv, GError **error)
{
  static const char *const views[] = { "graph", "flame", "map", "timeline", NULL };
  static const char *const suffixes[] = { ".svg", ".pdf", ".png", CG_HTML_SUFFIX, NULL };
  g_auto (CgCommand) command = { 0 };
  g_autofree char *view = NULL;
  g_autofree char *root = NULL;
  CgOrigin origin;
  g_autofree char *title = NULL;
  Drawing drawing = { -1, -1, -1, -1, -1, FALSE };
  CgPicture picture = { .width = CG_PICTURE_DEFAULT_WIDTH };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &command.output,
      N_ ("Write this .svg, .pdf, .png or .html file"), N_ ("FILE") },
    { "view", 0, 0, G_OPTION_ARG_STRING, &view, N_ ("Draw the graph, flame, map or timeline"),
      N_ ("NAME") },
    { "root", 0, 0, G_OPTION_ARG_STRING, &root,
      N_ ("Grow the flame graph from all, inverted, callees or callers"), N_ ("NAME") },
    { "icicle", 0, 0, G_OPTION_ARG_NONE, &drawing.icicle, N_ ("Hang the flame graph from the top"),
      NULL },
    { "caller-depth", 0, 0, G_OPTION_ARG_INT, &drawing.caller_depth,
      N_ ("Levels of callers in the graph"), "N" },
    { "callee-depth", 0, 0, G_OPTION_ARG_INT, &drawing.callee_depth,
      N_ ("Levels of callees in the graph"), "N" },
    { "threshold", 0, 0, G_OPTION_ARG_DOUBLE, &drawing.threshold,
      N_ ("Leave calls below this share out of the graph"), N_ ("PERCENT") },
    { "width", 0, 0, G_OPTION_ARG_DOUBLE, &picture.width,
      N_ ("Width of a flame graph, map or timeline"), N_ ("PIXELS") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &picture.dark, N_ ("Draw on a dark background"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (CgViewState) state = NULL;
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (GBytes) content = NULL;
  int format;

  if (!cg_command_parse (
          &command, argc, argv,
          _ ("Draw a profile’s call graph, flame graph, tree map or timeline, with its notes. "
             "An .html file gets all its notes and saved views."),
          entries, error)
      || !cg_command_choose ("--view", view, views, &drawing.view, error)
      || !cg_command_choose ("--root", root, cg_flame_root_names, &drawing.root, error)
      || !cg_command_check_output (&command, suffixes, &format, error))
    return FALSE;
  if (!(picture.width >= CG_PICTURE_MIN_WIDTH && picture.width <= CG_PICTURE_MAX_WIDTH))
    return cg_command_fail (error, _ ("--width takes %d to %d"), CG_PICTURE_MIN_WIDTH,
                            CG_PICTURE_MAX_WIDTH);
  state = cg_command_load (&command, error) ? cg_command_dup_state (&command, error) : NULL;
  if (state == NULL)
    return FALSE;
  apply (&drawing, command.function != NULL, state);
  if (state->page == CG_PAGE_TIMELINE && !cg_profile_has_times (command.document->profile))
    return cg_command_fail (error, _ ("The profile has no times, so it has no timeline"));
  analysis = cg_command_analyse (&command, state, error);
  if (analysis == NULL)
    return FALSE;

  picture.analysis = analysis;
  picture.state = state;
  picture.annotations = command.document->annotations;
  picture.format = (CgPictureFormat) format;
  warn_of_idle_options (&drawing, &picture, g_str_equal (suffixes[format], CG_HTML_SUFFIX));
  origin = cg_document_get_origin (command.document);
  title = g_filename_display_basename (command.files[0]);
  content = g_str_equal (suffixes[format], CG_HTML_SUFFIX)
                ? cg_html_report_write (analysis, picture.annotations, &origin, title, NULL, error)
                : cg_export (&picture, NULL, error);
  return content != NULL && cg_command_write_output (&command, content, NULL, error);
}
