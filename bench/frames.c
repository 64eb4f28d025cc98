/* Times the real window from inside, and prints milliseconds as JSON.
 *
 * usage: tests/headless frames save PROFILE OUT   the save, and the main loop's longest pause in it
 *        tests/headless frames flame|map PROFILE  the frames of hovering and of zooming
 *        tests/headless frames source PROFILE     the main loop's pauses while that page opens */

#include "app/cg-job.h"
#include "app/trees/cg-tile-canvas.h"
#include "support/cg-driver.h"

#define N_HOVERS 300
#define N_ZOOMS 100

typedef struct
{
  gint64 start;
  GArray *samples;
} Stopwatch;

static void
start (Stopwatch *watch)
{
  watch->start = g_get_monotonic_time ();
}

static void
stop (Stopwatch *watch)
{
  const double milliseconds = (double) (g_get_monotonic_time () - watch->start) / 1000;

  g_array_append_val (watch->samples, milliseconds);
}

static gboolean
lap (gpointer watch)
{
  stop (watch);
  start (watch);
  return G_SOURCE_CONTINUE;
}

static void
print_samples (Stopwatch *watch, const char *before, const char *after)
{
  g_print ("%s[", before);
  for (guint i = 0; i < watch->samples->len; i++)
    g_print ("%s%.2f", i > 0 ? "," : "", g_array_index (watch->samples, double, i));
  g_print ("]%s", after);
  g_array_set_size (watch->samples, 0);
}

static void
time_save (CgWindow *window, const char *path, Stopwatch *watch)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  CgOpenFile *open_file = cg_window_get_open_file (window);

  start (watch);
  g_timeout_add (1, lap, watch);
  cg_open_file_save (open_file, file, TRUE);
  wait_until (!cg_open_file_is_saving (open_file));
  stop (watch);
  g_assert_true (cg_open_file_is_document (open_file));
  print_samples (watch, "{\"pauses\":", "}\n");
}

static void
time_source (Stopwatch *watch)
{
  start (watch);
  g_timeout_add (1, lap, watch);
  cg_driver_act ("page::source");
  stop (watch);
  print_samples (watch, "{\"pauses\":", "}\n");
}

static void
hover (GtkWidget *canvas, CgPoint point)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (canvas);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_MOTION (controller))
        g_signal_emit_by_name (controller, "motion", point.x, point.y);
    }
}

/* A random tile in sight that is wide enough to be aimed at. */
static CgId
choose_tile (CgTileCanvas *canvas, GRand *random)
{
  const CgTileScene *scene = cg_tile_canvas_get_scene (canvas);

  for (;;)
    {
      const CgId tile = g_rand_int_range (random, 0, (int) scene->tiles.length);
      const CgRect box = cg_tile_canvas_locate (canvas, tile);

      if (box.width > 20 && box.y >= 0)
        return tile;
    }
}

/* Waits for one frame and no more, so that idle ones do not count. */
static void
await_frame (Stopwatch *watch, guint n_before)
{
  wait_until (watch->samples->len > n_before);
}

static void
time_tiles (CgWindow *window, Stopwatch *watch)
{
  CgTileCanvas *canvas = cg_driver_find (window, CG_TYPE_TILE_CANVAS);
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) delays = g_array_new (FALSE, FALSE, sizeof (double));
  Stopwatch delay = { .samples = delays };

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (start), watch);
  g_signal_connect_data (clock, "after-paint", G_CALLBACK (stop), watch, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  for (guint i = 0; i < N_HOVERS; i++)
    {
      const CgRect box = cg_tile_canvas_locate (canvas, choose_tile (canvas, random));

      hover (GTK_WIDGET (canvas), (CgPoint){ box.x + 2, box.y + 2 });
      gtk_widget_queue_draw (GTK_WIDGET (canvas));
      await_frame (watch, watch->samples->len);
    }
  print_samples (watch, "{\"hover\":", ",");

  /* In on a tile, and out again. In a flame graph one click selects and zooms. A map takes two, and
   * only the second is timed. */
  for (guint i = 0; i < N_ZOOMS; i++)
    {
      g_autoptr (CgTileScene) scene = cg_tile_scene_ref (cg_tile_canvas_get_scene (canvas));
      g_autoptr (CgTarget) target = NULL;
      const guint n_samples = watch->samples->len;
      CgViewState *state;
      CgId tile = 0;

      while (i % 2 == 0 && (tile == 0 || scene->tiles.items[tile].id == CG_NONE))
        tile = choose_tile (canvas, random);
      if (tile > 0)
        target = cg_target_new_for_node (cg_tile_scene_get_figures (scene)->graph,
                                         scene->tiles.items[tile].row.node);
      if (tile > 0 && scene->frame.layout == CG_TILES_MAP)
        {
          cg_session_select (cg_driver_get_session (), target);
          cg_driver_settle ();
          g_array_set_size (watch->samples, n_samples);
        }
      state = cg_session_edit (cg_driver_get_session ());
      g_clear_pointer (&state->zoom_paths[state->page], g_bytes_unref);
      if (tile > 0)
        {
          state->zoom_paths[state->page] = cg_tile_scene_dup_path (scene, tile);
          cg_view_state_select (state, target);
        }
      start (&delay);
      cg_session_commit (cg_driver_get_session (), state);
      wait_until (cg_tile_canvas_get_scene (canvas) != scene);
      await_frame (watch, watch->samples->len);
      stop (&delay);
      wait_until (cg_jobs_are_idle ());
    }
  print_samples (watch, "\"zoom\":", ",");
  print_samples (&delay, "\"delay\":", "}\n");
}

int
main (int argc, char **argv)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (double));
  Stopwatch watch = { .samples = samples };
  CgWindow *window;

  g_return_val_if_fail (argc >= 3, 2);
  window = cg_driver_open (argv[2]);
  if (argc == 4)
    time_save (window, argv[3], &watch);
  else if (g_str_equal (argv[1], "source"))
    time_source (&watch);
  else
    {
      g_autofree char *action = g_strconcat ("page::", argv[1], NULL);

      cg_driver_act (action);
      time_tiles (window, &watch);
    }
  return 0;
}
