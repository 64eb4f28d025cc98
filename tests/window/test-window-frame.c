/* The frame as a new user meets it: pages, panes, Ctrl+K, filters and the editor. */

#include "app/cg-settings.h"
#include "app/commands/cg-commands.h"
#include "app/commands/cg-finder.h"
#include "app/graph/cg-graph-canvas.h"
#include "app/panes/cg-call-list.h"
#include "app/panes/cg-function-list.h"
#include "app/time/cg-chart-canvas.h"
#include "app/trees/cg-tile-canvas.h"
#include "support/cg-driver.h"

#include <glib/gstdio.h>

/* Only the worker does much, and only main is in a thread of the program's own start. */
#define THREADS                                                                                    \
  "_start;__libc_start_main;main;load 100\n"                                                       \
  "clone3;start_thread;worker;shop::add;std::sort 800\n"                                           \
  "clone3;start_thread;worker;shop::add 100\n"

static void
resize (CgWindow *window, int width, int height)
{
  gtk_window_set_default_size (GTK_WINDOW (window), width, height);
  wait_until (ABS (gtk_widget_get_width (GTK_WIDGET (window)) - width) < 20
              && ABS (gtk_widget_get_height (GTK_WIDGET (window)) - height) < 20);
  cg_driver_settle ();
}

static void
assert_offers (const char *path, const char *expected)
{
  static const char *const titles[] = { "Overview", "Graph", "Flame",  "Timeline", "Tree",
                                        "Counters", "Map",   "Source", "Code" };
  GtkWidget *switcher = cg_driver_find (cg_driver_start (path), ADW_TYPE_VIEW_SWITCHER);
  g_autoptr (GString) offered = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    if (cg_driver_find_label (switcher, titles[i]) != NULL)
      g_string_append_printf (offered, "%s%s", offered->len > 0 ? " " : "", titles[i]);
  g_assert_cmpstr (offered->str, ==, expected);
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_OVERVIEW);
  cg_driver_act ("turn-to::code");
  g_assert_cmpint (cg_driver_get_state ()->page, ==,
                   strstr (expected, "Code") != NULL ? CG_PAGE_CODE : CG_PAGE_OVERVIEW);
  cg_driver_close ();
}

static void
test_pages_offered (void)
{
  assert_offers (cg_test_write ("stacks", THREADS), "Overview Graph Flame Tree Map");
  assert_offers (cg_test_write ("flat", "events: Ir\nfl=a.c\nfn=f\n3 5\n"),
                 "Overview Tree Map Source");
  assert_offers (cg_test_write ("code", "positions: instr\nevents: Ir\nfn=f\n0x10 5\n"),
                 "Overview Tree Map Code");
  assert_offers (cg_test_write ("times", "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":9},"
                                         "{\"ph\":\"X\",\"name\":\"b\",\"ts\":1,\"dur\":2}]"),
                 "Overview Graph Flame Timeline Tree Map");
}

static void
test_graph_opens_at_finding (void)
{
  const CgAnalysis *analysis;
  const CgGraphScene *scene;
  CgRect box;

  cg_driver_start (cg_test_write ("threads", THREADS));
  cg_driver_click_label ("Graph");
  analysis = cg_session_get_analysis (cg_driver_get_session ());
  scene = cg_graph_canvas_get_scene (cg_driver_find (NULL, CG_TYPE_GRAPH_CANVAS));
  g_assert_cmpuint (scene->centre, ==, cg_test_find (analysis, "shop::add"));
  g_assert_true (cg_graph_scene_find_box (scene, cg_test_find (analysis, "worker"), &box));
  cg_driver_close ();
}

static double
get_share_of_window (GType type)
{
  GtkWidget *drawing = cg_driver_find (NULL, type);
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (drawing));
  const double share = (double) gtk_widget_get_width (drawing) * gtk_widget_get_height (drawing)
                       / (gtk_widget_get_width (window) * gtk_widget_get_height (window));

  g_test_message ("%s has %.1f%%", g_type_name (type), 100 * share);
  return share;
}

/* With a strip of several threads and a warning, as most real recordings have. */
static void
test_room (void)
{
  g_autoptr (GString) trace = g_string_new ("[");
  CgWindow *window;

  for (int thread = 1; thread <= 4; thread++)
    g_string_append_printf (trace,
                            "{\"ph\":\"X\",\"name\":\"a\",\"tid\":%d,\"ts\":0,\"dur\":9},"
                            "{\"ph\":\"X\",\"name\":\"b\",\"tid\":%d,\"ts\":1,\"dur\":2},",
                            thread, thread);
  g_string_append (trace, "{\"ph\":\"B\",\"name\":\"unended\",\"tid\":1,\"ts\":5}]");
  window = cg_driver_start (cg_test_write ("trace", trace->str));
  g_assert_nonnull (cg_driver_find_label (window, "1 Warning"));
  resize (window, 1366, 768);
  cg_driver_act ("page::graph");
  g_assert_cmpfloat (get_share_of_window (CG_TYPE_GRAPH_CANVAS), >=, 0.6);
  cg_driver_act ("page::flame");
  g_assert_cmpfloat (get_share_of_window (CG_TYPE_TILE_CANVAS), >=, 0.6);
  cg_driver_act ("page::timeline");
  g_assert_cmpfloat (get_share_of_window (CG_TYPE_CHART_CANVAS), >=, 0.6);
  cg_driver_act ("page::map");
  g_assert_cmpfloat (get_share_of_window (CG_TYPE_TILE_CANVAS), >=, 0.6);
  cg_driver_close ();
  g_settings_reset (cg_get_settings (), "window-size");
}

static void
test_narrow_window (void)
{
  CgWindow *window = cg_driver_start (cg_test_calc ());
  GtkWidget *event;

  resize (window, 800, 600);
  wait_until (cg_driver_find_label (cg_driver_find (window, ADW_TYPE_VIEW_SWITCHER_BAR), "Flame"));
  event = cg_driver_find_label (cg_driver_find (window, ADW_TYPE_HEADER_BAR), "Instructions");
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (event))));
  cg_driver_click_label ("Flame");
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_FLAME);
  cg_driver_close ();
  g_settings_reset (cg_get_settings (), "window-size");
}

static void
assert_panes (gboolean has_list, gboolean has_calls)
{
  g_assert_cmpint (cg_driver_find (NULL, CG_TYPE_FUNCTION_LIST) != NULL, ==, has_list);
  g_assert_cmpint (cg_driver_find (NULL, CG_TYPE_CALL_LIST) != NULL, ==, has_calls);
}

static void
test_panes (void)
{
  g_autoptr (GVariant) stored = NULL;
  g_autofree char *text = NULL;

  cg_driver_start (cg_test_calc ());
  assert_panes (FALSE, FALSE);
  cg_driver_act ("page::flame");
  assert_panes (FALSE, FALSE);
  cg_driver_act ("show-calls");
  assert_panes (FALSE, TRUE);
  cg_driver_act ("page::tree");
  assert_panes (TRUE, FALSE);
  cg_driver_act ("show-list");
  cg_driver_act ("page::flame");
  assert_panes (FALSE, TRUE);
  cg_driver_act ("page::tree");
  assert_panes (FALSE, FALSE);

  /* A search brings the list out without changing what is remembered. */
  cg_driver_act ("page::map");
  cg_driver_act ("search");
  assert_panes (TRUE, FALSE);
  stored = g_settings_get_value (cg_get_settings (), "list-shown");
  text = g_variant_print (stored, FALSE);
  g_assert_cmpstr (text, ==, "{'tree': false}");
  cg_driver_close ();
}

static void
find (const char *query)
{
  cg_driver_await_window ();
  cg_driver_press ("ctrl+k");
  wait_until (cg_driver_find (NULL, CG_TYPE_FINDER) != NULL);
  cg_driver_type (query);
  cg_driver_press ("Return");
  wait_until (cg_driver_find (NULL, CG_TYPE_FINDER) == NULL);
  cg_driver_settle ();
}

static void
test_finder (void)
{
  CgAnnotations *annotations = cg_annotations_new ();
  g_autoptr (CgViewState) state = cg_view_state_new ();

  cg_driver_start (cg_test_write ("threads", THREADS "main;flame 1\n"));
  state->page = CG_PAGE_MAP;
  g_ptr_array_add (annotations->views, cg_saved_view_new ("Where it hurts", "", state, NULL));
  cg_session_annotate (cg_driver_get_session (), annotations);

  find ("loa");
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_GRAPH);
  g_assert_true (cg_driver_summary_has ("load"));
  find ("flame");
  g_assert_true (cg_driver_summary_has ("flame"));
  find ("flame gr");
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_FLAME);
  find ("my code");
  g_assert_true (cg_filters_have (cg_driver_get_state ()->filters, CG_FILTER_MY_CODE));
  find ("hurts");
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_MAP);
  cg_driver_close ();
}

static void
test_commands_exist (void)
{
  CgWindow *window = cg_driver_start (cg_test_calc ());

  for (const CgCommandGroup *group = cg_command_groups; group->title != NULL; group++)
    for (const CgCommand *command = group->commands; command->title != NULL; command++)
      {
        g_autoptr (GVariant) parameter = NULL;
        g_autofree char *name = NULL;
        const GVariantType *type;

        if (command->action == NULL || g_str_has_prefix (command->action, "window."))
          continue;
        g_assert_true (g_action_parse_detailed_name (command->action, &name, &parameter, NULL));
        if (!g_action_group_query_action (
                *name == 'a' ? (gpointer) gtk_window_get_application (GTK_WINDOW (window)) : window,
                name + strlen ("win."), NULL, &type, NULL, NULL, NULL))
          g_error ("There is no action %s", name);
        g_assert_true (type != NULL ? g_variant_is_of_type (parameter, type) : parameter == NULL);
      }
  cg_driver_close ();
}

static CgCost
get_self (const char *name)
{
  const CgAnalysis *analysis = cg_session_get_analysis (cg_driver_get_session ());

  return analysis->figures->self[cg_test_find (analysis, name)];
}

static void
answer (const char *action, const char *text, const char *button)
{
  cg_driver_act (action);
  cg_driver_await_dialog (CG_TYPE_ALERT);
  cg_driver_type (text);
  cg_driver_click_label (button);
  wait_until (cg_driver_find (NULL, CG_TYPE_ALERT) == NULL);
  cg_driver_await_window ();
}

static void
test_filters (void)
{
  cg_driver_start (cg_test_write ("threads", THREADS));
  cg_driver_act ("page::flame");
  cg_driver_click (cg_driver_find (NULL, GTK_TYPE_SWITCH), (CgPoint){ 10, 10 }, 1);
  wait_until (get_self ("shop::add") == 900);
  answer ("choose-marks", "shop::", "Not Mine");
  g_assert_cmpint (get_self ("worker"), ==, 900);
  cg_driver_act ("unmark::shop::");
  cg_driver_act ("my-code");
  g_assert_cmpint (get_self ("shop::add"), ==, 100);

  answer ("choose-pattern", "std::*", "Fold");
  g_assert_cmpint (get_self ("shop::add"), ==, 900);
  answer ("choose-pattern", "work*", "Hide");
  g_assert_cmpint (cg_session_get_analysis (cg_driver_get_session ())->figures->total, ==, 100);
  cg_driver_close ();
}

/* @name is a script that writes down its arguments. */
static void
assert_editor_gets (const char *name, const char *expected_format, const char *path)
{
  const char *log = cg_test_scratch ("arguments");
  g_autofree char *script =
      g_strdup_printf ("#!/bin/sh\nprintf '[%%s]' \"$@\" >%s.new; mv %s.new %s\n", log, log, log);
  const char *program = cg_test_write (name, script);
  g_autoptr (GAppInfo) editor = g_app_info_create_from_commandline (program, name, 0, NULL);
  g_autoptr (GString) expected = g_string_new (expected_format);
  g_autofree char *arguments = NULL;

  g_chmod (program, 0755);
  g_remove (log);
  g_assert_true (g_app_info_set_as_default_for_type (editor, "text/plain", NULL));
  cg_driver_act ("open-in-editor(@aay [])");
  wait_until (g_file_test (log, G_FILE_TEST_EXISTS));
  arguments = cg_test_read (log);
  g_string_replace (expected, "FILE", path, 0);
  g_assert_cmpstr (arguments, ==, expected->str);
}

static void
test_editor (void)
{
  const char *source = cg_test_write ("a b$(c)%f.c", "1\n2\n3\n4\n5\n");
  g_autofree char *profile = g_strdup_printf ("events: Ir\nfl=%s\nfn=f\n2 1\n4 90\n5 3\n", source);
  g_autoptr (CgTarget) line = cg_target_new (&(CgTarget){
      .kind = CG_TARGET_LINE, .function = { "f", source, "" }, .file = source, .line = 2 });

  cg_driver_start (cg_test_write ("profile", profile));
  assert_editor_gets ("gnome-text-editor", "[+4][FILE]", source);
  assert_editor_gets ("kate", "[--line][4][FILE]", source);
  assert_editor_gets ("unheard-of", "[FILE]", source);
  cg_session_select (cg_driver_get_session (), line);
  assert_editor_gets ("code", "[--goto][FILE:2]", source);

  g_remove (source);
  cg_driver_act ("open-in-editor(@aay [])");
  wait_until (cg_driver_find_label (NULL, "Could Not Open the Editor") != NULL);
  cg_driver_click_label ("Close");
  cg_driver_close ();
}

static gboolean
has_drawn_nothing_lately (GdkFrameClock *clock)
{
  GdkFrameTimings *last = gdk_frame_clock_get_current_timings (clock);

  return g_get_monotonic_time () - gdk_frame_timings_get_frame_time (last) > G_USEC_PER_SEC / 4;
}

static void
test_rests (void)
{
  GdkFrameClock *clock =
      gtk_widget_get_frame_clock (GTK_WIDGET (cg_driver_start (cg_test_calc ())));

  wait_until (has_drawn_nothing_lately (clock));
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-frame/pages-offered", test_pages_offered);
  g_test_add_func ("/window-frame/graph-opens-at-finding", test_graph_opens_at_finding);
  g_test_add_func ("/window-frame/room", test_room);
  g_test_add_func ("/window-frame/narrow-window", test_narrow_window);
  g_test_add_func ("/window-frame/panes", test_panes);
  g_test_add_func ("/window-frame/finder", test_finder);
  g_test_add_func ("/window-frame/commands-exist", test_commands_exist);
  g_test_add_func ("/window-frame/filters", test_filters);
  g_test_add_func ("/window-frame/editor", test_editor);
  g_test_add_func ("/window-frame/rests", test_rests);
  return g_test_run ();
}
