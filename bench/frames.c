/* Times the real window from inside, and prints milliseconds as JSON.
 *
 * usage: tests/headless frames save PROFILE OUT   the save, and the main loop's longest pause in it
 *        tests/headless frames flame|map PROFILE  the frames of hovering and of zooming
 *        tests/headless frames source PROFILE     the main loop's pauses while that page opens
 *        tests/headless frames actions PROFILE    from each action to its frame, and the pauses
 *        tests/headless frames time PROFILE       from a range to its frame; pan and zoom in time
 *        tests/headless frames load PROFILE       the pauses of a load, and how long Cancel takes
 */

#include "app/cg-job.h"
#include "app/time/cg-chart-canvas.h"
#include "app/trees/cg-tile-canvas.h"
#include "support/cg-driver.h"

#define N_HOVERS 300
#define N_ZOOMS 100
#define N_RANGES 20
#define N_PANS 6
#define N_SOURCE_LINES 50000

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
  wait_until (gtk_text_buffer_get_line_count (
                  gtk_text_view_get_buffer (cg_driver_find (NULL, GTK_TYPE_TEXT_VIEW)))
              >= N_SOURCE_LINES);
  cg_driver_settle ();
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

static void
count_frame (guint *n_frames)
{
  ++*n_frames;
}

static void
await_paint (void)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (cg_driver_find (NULL, CG_TYPE_WINDOW));
  guint n_frames = 0;

  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), &n_frames);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  wait_until (n_frames > 0);
  g_signal_handlers_disconnect_by_data (clock, &n_frames);
}

/* From the commit until the session has announced it, and the next frame is painted. */
static void
time_commit (CgViewState *state, Stopwatch *watch)
{
  CgSession *session = cg_driver_get_session ();
  guint n_changes = 0;

  g_signal_connect_swapped (session, "changed", G_CALLBACK (count_frame), &n_changes);
  start (watch);
  cg_session_commit (session, state);
  wait_until (n_changes > 0);
  await_paint ();
  stop (watch);
  g_signal_handlers_disconnect_by_data (session, &n_changes);

  for (int i = 0; i < 4; i++)
    cg_driver_settle ();
}

static void
time_actions (Stopwatch *watch)
{
  static const CgSortKey keys[] = { CG_SORT_SELF, CG_SORT_NAME, CG_SORT_CALLS, CG_SORT_LOCATION,
                                    CG_SORT_INCLUSIVE };
  static const char query[] = "handler_4711";
  CgSession *session = cg_driver_get_session ();
  g_autoptr (GArray) pauses = g_array_new (FALSE, FALSE, sizeof (double));
  Stopwatch pause = { .samples = pauses };
  CgViewState *state;

  start (&pause);
  g_timeout_add (1, lap, &pause);
  for (CgId i = 1; i <= 20; i++)
    {
      const CgCallGraph *graph = cg_session_get_analysis (session)->graph;
      g_autoptr (CgTarget) target =
          cg_target_new_for_node (graph, i * i * i * 97 % graph->n_functions);

      cg_view_state_go_to (state = cg_session_edit (session), target);
      time_commit (state, watch);
    }
  print_samples (watch, "{\"select\":", ",");
  for (CgId i = 1; i <= 20; i++)
    {
      /* The first ten come from the menu, which has been open for a moment. */
      if (i <= 10)
        {
          cg_session_prepare_events (session);
          cg_driver_settle ();
        }
      state = cg_session_edit (session);
      cg_set_string (&state->event, cg_event_type_get_name (cg_profile_get_event (
                                        cg_session_get_analysis (session)->profile, i % 2)));
      time_commit (state, watch);
      if (i == 10)
        print_samples (watch, "\"menu\":", ",");
    }
  print_samples (watch, "\"event\":", ",");
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (keys); i++)
    {
      state = cg_session_edit (session);
      state->sort = keys[i % G_N_ELEMENTS (keys)];
      time_commit (state, watch);
    }
  print_samples (watch, "\"sort\":", ",");
  for (gsize i = 1; i < sizeof query; i++)
    {
      state = cg_session_edit (session);
      g_free (state->search);
      state->search = g_strndup (query, i);
      time_commit (state, watch);
    }
  print_samples (watch, "\"search\":", ",");
  print_samples (&pause, "\"pauses\":", "}\n");
}

/* From the commit to a frame that has the range in every pane on show. */
static void
time_ranges (CgCompareMode mode, Stopwatch *watch)
{
  CgSession *session = cg_driver_get_session ();
  const double duration =
      (double) cg_profile_get_duration (cg_session_get_analysis (session)->profile);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 1; i <= N_RANGES; i++)
    {
      const double length = duration * i / (N_RANGES + 1);
      const double from = g_rand_double_range (random, 0, duration - length);
      CgViewState *state = cg_session_edit (session);

      state->range = (CgRange){ (CgTime) from, (CgTime) (from + length) };
      state->compare.mode = mode;
      start (watch);
      cg_session_commit (session, state);
      wait_until (cg_jobs_are_idle ());
      await_paint ();
      stop (watch);
      cg_driver_settle ();
    }
}

static void
time_view (CgRange shown, Stopwatch *frames)
{
  CgViewState *state = cg_session_edit (cg_driver_get_session ());
  const guint n_before = frames->samples->len;

  state->timeline = shown;
  cg_session_commit (cg_driver_get_session (), state);
  await_frame (frames, n_before);
}

/* Halves the view from the whole run down to single events, and pans at every scale. */
static void
time_timeline (CgWindow *window, Stopwatch *watch)
{
  CgChartCanvas *canvas = cg_driver_find (window, CG_TYPE_CHART_CANVAS);
  const CgRange run = cg_chart_canvas_get_chart (canvas)->lanes->run;
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (start), watch);
  g_signal_connect_data (clock, "after-paint", G_CALLBACK (stop), watch, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  for (CgRange shown = run; shown.to - shown.from > 2000;)
    {
      time_view (shown = cg_range_zoom (shown, 0.5, 0.4, run), watch);
      for (guint i = 0; i < N_PANS; i++)
        time_view (shown = cg_range_pan (shown, i < N_PANS / 2 ? 0.1 : -0.1, run), watch);
    }
  g_signal_handlers_disconnect_by_data (clock, watch);
}

static void
time_time (CgWindow *window, Stopwatch *watch)
{
  cg_driver_act ("page::timeline");
  time_timeline (window, watch);
  print_samples (watch, "{\"move\":", ",");
  cg_driver_act ("page::flame");
  time_ranges (CG_COMPARE_NOTHING, watch);
  print_samples (watch, "\"range\":", ",");
  time_ranges (CG_COMPARE_REST, watch);
  print_samples (watch, "\"rest\":", "}\n");
}

static void
time_load (CgWindow *window, const char *path, Stopwatch *watch)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  CgOpenFile *open_file = cg_window_get_open_file (window);
  g_autoptr (GArray) stops = g_array_new (FALSE, FALSE, sizeof (double));
  Stopwatch until_stopped = { .samples = stops };
  gint64 duration;

  start (watch);
  duration = -watch->start;
  g_timeout_add (1, lap, watch);
  cg_open_file_load (open_file, &file, 1);
  cg_driver_settle ();
  duration += g_get_monotonic_time ();
  print_samples (watch, "{\"pauses\":", ",");
  g_source_remove_by_user_data (watch);
  /* At each stage of a load. */
  for (gint64 tenths = 1; tenths < 10; tenths++)
    {
      cg_open_file_reload (open_file);
      start (watch);
      wait_until (g_get_monotonic_time () - watch->start > duration * tenths / 12);
      start (watch);
      start (&until_stopped);
      cg_open_file_cancel (open_file);
      await_paint ();
      stop (watch);
      wait_until (cg_jobs_are_idle ());
      stop (&until_stopped);
    }
  print_samples (watch, "\"cancel\":", ",");
  print_samples (&until_stopped, "\"stop\":", "}\n");
}

int
main (int argc, char **argv)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (double));
  Stopwatch watch = { .samples = samples };
  CgWindow *window;

  g_return_val_if_fail (argc >= 3, 2);
  window = g_str_equal (argv[1], "time")
               ? cg_driver_start (argv[2])
               : cg_driver_open (g_str_equal (argv[1], "load") ? NULL : argv[2]);
  if (argc == 4)
    time_save (window, argv[3], &watch);
  else if (g_str_equal (argv[1], "load"))
    time_load (window, argv[2], &watch);
  else if (g_str_equal (argv[1], "actions"))
    time_actions (&watch);
  else if (g_str_equal (argv[1], "time"))
    time_time (window, &watch);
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
