/* A seeded random walk through the window's actions, which does not wait for them to finish. */

#include "app/cg-job.h"
#include "support/cg-driver.h"

#include <malloc.h>

#define N_WALKS 12
#define N_STEPS 40
#define N_OPENINGS 100

static const char *const actions[] = {
  "page::graph",    "page::flame",       "page::tree",         "page::map", "page::source",
  "page::code",     "page::overview",    "page::timeline",     "reload",    "cancel",
  "back",           "forward",           "go-to-entry",        "hot-path",  "hot-lines",
  "all-calls",      "as-written",        "collapse-recursion", "zoom-in",   "zoom-all",
  "sidebar",        "show-panel::parts", "show-panel::run",    "undo",      "swap-sides",
  "compare-shares", "compare::nothing",
};

static const char *
pick_profile (GRand *random)
{
  static const char *const names[] = {
    "recorded-instr-jumps-cache.callgrind", "recorded-dumps.callgrind",
    "recorded-xdebug3-parser.out.gz",       "recorded-dwarf-inline-srcline.perf.txt",
    "../perfsuite/multi-count.xml",         "../../../COPYING"
  };

  return g_rand_boolean (random)
             ? cg_test_calc ()
             : cg_test_sample (names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))]);
}

static void
change_view (CgSession *session, GRand *random)
{
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgId node =
      g_rand_int_range (random, 0, (int) cg_call_graph_count_nodes (analysis->graph) + 1);
  g_autoptr (CgTarget) target = node < cg_call_graph_count_nodes (analysis->graph)
                                    ? cg_target_new_for_node (analysis->graph, node)
                                    : NULL;
  CgViewState *state = cg_session_edit (session);
  const int kind = g_rand_int_range (random, 0, 6);

  if (kind == 0)
    cg_set_string (&state->event,
                   cg_event_type_get_name (cg_profile_get_event (
                       analysis->profile, node % cg_profile_count_events (analysis->profile))));
  else if (kind == 1)
    cg_set_string (&state->search, &"parse"[node % 6]);
  else if (kind == 2)
    state->grouping = node % 5;
  else if (kind == 3 && target != NULL)
    cg_filters_add (&state->filters, node % 4, target);
  else if (target != NULL)
    cg_view_state_go_to (state, target);
  cg_session_commit (session, state);
}

static void
take_step (CgWindow *window, GRand *random)
{
  const int kind = g_rand_int_range (random, 0, 10);
  g_autoptr (GFile) other = g_file_new_for_path (pick_profile (random));
  g_autofree char *uri = g_file_get_uri (other);
  g_autofree char *name = NULL;
  g_autoptr (GVariant) parameter = NULL;

  g_assert_true (g_action_parse_detailed_name (
      actions[g_rand_int_range (random, 0, G_N_ELEMENTS (actions))], &name, &parameter, NULL));
  g_assert_true (g_action_group_has_action (G_ACTION_GROUP (window), name));
  if (kind > 3)
    g_action_group_activate_action (G_ACTION_GROUP (window), name, parameter);
  else if (cg_session_get_analysis (cg_driver_get_session ()) == NULL)
    cg_open_file_load (cg_window_get_open_file (window), &other, 1);
  else if (kind == 0)
    g_action_group_activate_action (G_ACTION_GROUP (window), "compare-uri",
                                    g_variant_new_string (uri));
  else
    change_view (cg_driver_get_session (), random);
}

static void
test_walk (void)
{
  for (guint32 seed = 1; seed <= N_WALKS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      CgWindow *window = cg_driver_open (seed % 2 == 0 ? pick_profile (random) : NULL);

      for (guint step = 0; step < N_STEPS; step++)
        {
          const int pause = g_rand_int_range (random, -10, 30);
          const gint64 until = g_get_monotonic_time () + pause * G_TIME_SPAN_MILLISECOND;

          wait_until (g_get_monotonic_time () >= until);
          if (pause % 8 == 0)
            cg_driver_settle ();
          take_step (window, random);
        }
      g_action_group_activate_action (G_ACTION_GROUP (window), "reload", NULL);
      cg_driver_close ();
    }
}

static void
forget (gpointer living, GObject *object)
{
  g_hash_table_remove (living, object);
}

static void
watch (GHashTable *living, gpointer object)
{
  g_hash_table_add (living, object);
  g_object_weak_ref (object, forget, living);
}

static void
open_and_close (guint round)
{
  g_autoptr (GHashTable) living = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  g_autoptr (GList) survivors = NULL;
  gint64 until;

  g_ptr_array_add (widgets, cg_driver_open (cg_test_calc ()));
  cg_driver_act (actions[round % CG_N_PAGES]);
  watch (living, cg_session_get_analysis (cg_driver_get_session ())->profile);
  for (guint i = 0; i < widgets->len; i++)
    {
      watch (living, widgets->pdata[i]);
      for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        /* GTK lends its one tooltip to each window in turn. */
        if (!g_str_equal (G_OBJECT_TYPE_NAME (child), "GtkTooltipWindow"))
          g_ptr_array_add (widgets, child);
    }
  cg_driver_close ();
  until = g_get_monotonic_time () + 30 * G_TIME_SPAN_SECOND;
  wait_until (g_hash_table_size (living) == 0 || g_get_monotonic_time () > until);
  survivors = g_hash_table_get_keys (living);
  for (const GList *item = survivors; item != NULL; item = item->next)
    if (!GTK_IS_WIDGET (item->data) || gtk_widget_get_parent (item->data) == NULL)
      g_printerr ("A %s outlives its window\n", G_OBJECT_TYPE_NAME (item->data));
  g_assert_null (survivors);
}

/* The first rounds fill GTK's caches. */
static void
test_memory (void)
{
  gssize growth;

#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer has an allocator of its own");
  return;
#endif
  for (guint round = 0; round < 2 * CG_N_PAGES; round++)
    open_and_close (round);
  growth = -(gssize) (mallinfo2 ().uordblks + mallinfo2 ().hblkhd);
  for (guint round = 0; round < N_OPENINGS; round++)
    open_and_close (round);
  growth += (gssize) (mallinfo2 ().uordblks + mallinfo2 ().hblkhd);
  g_test_message ("%zd bytes for each opening", growth / N_OPENINGS);
  g_assert_cmpint (growth / N_OPENINGS, <, 5000);
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-walk/walk", test_walk);
  g_test_add_func ("/window-walk/memory", test_memory);
  return g_test_run ();
}
