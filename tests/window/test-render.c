/* Layout and export, with the real Graphviz. */

#include "render/graph/cg-callouts.h"
#include "render/graph/cg-dot.h"
#include "render/graph/cg-graph-layout.h"
#include "render/report/cg-export.h"
#include "render/tiles/cg-tile-scene.h"
#include "support/cg-test.h"

#include <glib/gstdio.h>

static CgGraphScene *
lay_out (const CgAnalysis *analysis, CgGraphSettings settings, GError **error)
{
  return cg_graph_lay_out (analysis, analysis->entry, &settings, NULL, error);
}

static void
test_graph (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse (cg_test_sample ("cycle-two-entries.callgrind"), NULL);
  g_autoptr (CgGraphScene) scene = lay_out (analysis, (CgGraphSettings){ 9, 9, 0 }, NULL);
  g_autoptr (CgGraphScene) pruned = lay_out (analysis, (CgGraphSettings){ 9, 1, 0.5 }, NULL);
  guint n_back = 0;

  g_assert_cmpuint (scene->nodes.length, ==, 5);
  g_assert_cmpuint (scene->cycles.length, ==, 1);
  for (gsize i = 0; i < scene->nodes.length; i++)
    {
      const CgSceneNode *node = &scene->nodes.items[i];

      g_assert_cmpuint (cg_graph_scene_pick (scene, cg_rect_get_centre (node->box)).node, ==,
                        node->source.function);
      g_assert_cmpint (cg_rect_overlaps (node->box, scene->cycles.items[0].box), ==,
                       analysis->graph->cycle_of[node->source.function] != CG_NONE);
    }
  for (gsize i = 0; i < scene->edges.length; i++)
    n_back += scene->edges.items[i].leads_back;
  g_assert_cmpuint (n_back, ==, 2);
  g_assert_cmpuint (pruned->nodes.length, ==, 2);
  g_assert_cmpuint (pruned->nodes.items[0].source.n_hidden[CG_CALLEES], ==, 2);
}

static void
test_full_graph (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_calc (), NULL);
  g_autoptr (CgGraphScene) scene = lay_out (analysis, (CgGraphSettings){ 99, 99, 0 }, NULL);

  g_assert_true (scene->is_full);
  g_assert_cmpuint (scene->nodes.length, <=, CG_SUBGRAPH_MAX_NODES);
}

static void
assert_layout_fails (const char *folder, const char *cause)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_calc (), NULL);
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autoptr (GError) error = NULL;

  g_setenv ("PATH", folder, TRUE);
  g_assert_null (lay_out (analysis, analysis->state->graph, &error));
  g_setenv ("PATH", path, TRUE);
  g_assert_error (error, CG_ERROR, CG_ERROR_LAYOUT);
  assert_contains (error->message, cause);
}

static void
test_broken_dot (void)
{
  assert_layout_fails (cg_test_scratch (""), "Install Graphviz");
  g_chmod (cg_test_write ("dot", "#!/bin/sh\necho node n0 nonsense\n"), 0755);
  assert_layout_fails (cg_test_scratch (""), "Graphviz");
}

static char *
run_as_dot (const char *script, const char *source, guint timeout_ms, GError **error)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  char *output;

  g_chmod (cg_test_write ("dot", script), 0755);
  g_setenv ("PATH", cg_test_scratch (""), TRUE);
  output = cg_dot_run (source, timeout_ms, NULL, error);
  g_setenv ("PATH", path, TRUE);
  return output;
}

static void
test_dot_that_hangs (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (run_as_dot ("#!/bin/sh\nexec /bin/sleep 1000\n", "digraph {}", 100, &error));
  g_assert_error (error, CG_ERROR, CG_ERROR_LAYOUT);
  assert_contains (error->message, "too long");
}

static void
test_dot_that_does_not_read (void)
{
  g_autofree char *more_than_a_pipe_holds = g_strnfill (1 << 20, ' ');
  g_autofree char *output = NULL;

  (void) signal (SIGPIPE, SIG_DFL);
  output = run_as_dot ("#!/bin/sh\n", more_than_a_pipe_holds, 60000, NULL);
  g_assert_cmpstr (output, ==, "");
}

static void
test_tiles (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse (cg_test_sample ("recorded-xdebug3-parser.out.gz"), NULL);
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ CG_TREE_TOP_DOWN, CG_NONE });

  for (CgTileLayout layout = CG_TILES_FLAME; layout <= CG_TILES_MAP; layout++)
    {
      g_autoptr (CgTileScene) scene =
          cg_tile_scene_new (analysis, tree, NULL, "", (CgTileFrame){ layout, 1000, 800 });

      g_assert_cmpuint (scene->tiles.length, >, 10);
      for (CgId i = 1; i < scene->tiles.length; i++)
        {
          const CgTile *tile = &scene->tiles.items[i];
          const CgRect parent = cg_rect_grow (scene->tiles.items[tile->parent].box, 1e-6);

          g_assert_cmpfloat (tile->box.x, >=, parent.x);
          g_assert_cmpfloat (tile->box.x + tile->box.width, <=, parent.x + parent.width);
          g_assert_cmpuint (
              cg_tile_scene_pick (scene, (CgPoint){ tile->box.x + 1e-3, tile->box.y + 1e-3 }), ==,
              i);
          if (layout == CG_TILES_MAP)
            g_assert_cmpfloat (tile->box.y, >=, parent.y + CG_TILE_ROW_HEIGHT);
          else
            g_assert_cmpfloat_with_epsilon (
                tile->box.width, 1000 * cg_figures_get_share (analysis->figures, tile->weight),
                1e-6);
        }
    }
}

static void
test_map_folds_plumbing (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text ("clone3;start_thread;worker 9\n");
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ CG_TREE_TOP_DOWN, CG_NONE });
  g_autoptr (CgTileScene) scene =
      cg_tile_scene_new (analysis, tree, NULL, "", (CgTileFrame){ CG_TILES_MAP, 1000, 800 });
  const CgId below_root = cg_tile_scene_pick (scene, (CgPoint){ 10, CG_TILE_ROW_HEIGHT + 1 });

  g_assert_cmpuint (scene->tiles.items[below_root].row.node, ==, cg_test_find (analysis, "worker"));
}

static GBytes *export(const CgDocument *document, CgPage page, CgPictureFormat format)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = cg_analysis_new (document->profile, state, NULL, NULL, NULL);

  state->page = page;
  return cg_export (&(CgPicture){ analysis, state, document->annotations, format,
                                  CG_PICTURE_DEFAULT_WIDTH, FALSE },
                    NULL, NULL);
}

/* The names would break Graphviz input and SVG, were they put into either as they are. */
static void
test_export (void)
{
  static const char *const starts[] = { "<?xml", "%PDF", "\x89PNG" };
  g_autoptr (CgDocument) plain = cg_test_load (cg_test_write (
      "names", "events: Ir\nfn=</svg><b>&\n1 1\ncfn=\"]; \\\ncalls=1 1\n1 9\nfn=\"]; \\\n1 9\n"));
  g_autoptr (CgAnnotations) annotations = cg_annotations_new ();
  g_autoptr (CgTarget) target = cg_target_new (
      &(CgTarget){ .kind = CG_TARGET_FUNCTION, .function = { "</svg><b>&", "", "" } });
  g_autoptr (CgDocument) noted = NULL;

  g_ptr_array_add (annotations->notes, cg_note_new (target, "<script>", CG_NOTE_RED, NULL));
  noted = cg_document_revise (plain, annotations, plain->state);
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    for (CgPictureFormat format = 0; format < G_N_ELEMENTS (starts); format++)
      {
        g_autoptr (GBytes) without = export(plain, page, format);
        g_autoptr (GBytes) with = export(noted, page, format);

        /* The profile has no times. */
        g_assert_cmpint (with == NULL, ==, page == CG_PAGE_TIMELINE);
        if (with == NULL)
          continue;
        g_assert_cmpmem (g_bytes_get_data (with, NULL), strlen (starts[format]), starts[format],
                         strlen (starts[format]));
        g_assert_cmpuint (g_bytes_get_size (with), >, g_bytes_get_size (without));
        if (format == CG_PICTURE_SVG)
          g_free (run_program (0, "xmllint", "--noout", cg_test_write_bytes ("out.svg", with)));
      }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/render/graph", test_graph);
  g_test_add_func ("/render/full-graph", test_full_graph);
  g_test_add_func ("/render/broken-dot", test_broken_dot);
  g_test_add_func ("/render/dot-that-hangs", test_dot_that_hangs);
  g_test_add_func ("/render/dot-that-does-not-read", test_dot_that_does_not_read);
  g_test_add_func ("/render/tiles", test_tiles);
  g_test_add_func ("/render/map-folds-plumbing", test_map_folds_plumbing);
  g_test_add_func ("/render/export", test_export);
  return g_test_run ();
}
