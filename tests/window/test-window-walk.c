/* A seeded random walk through the window's actions, which does not wait for them to finish. It
 * asks the window for them, so a new action joins the walk by itself. */

#include "app/cg-job.h"
#include "app/cg-target-menu.h"
#include "app/growth/cg-series-files.h"
#include "state/cg-view-settings.h"
#include "support/cg-driver.h"

#include <malloc.h>

#define N_STEPS 60
#define MAX_WALKS 100
#define N_OPENINGS 100
#define PICK(random, array) ((array)[g_rand_int_range (random, 0, G_N_ELEMENTS (array))])

/* These ask for a file, or start a program or a window. Other tests answer them. */
static const char *const left_out[] = {
  "carry-over",
  "compare-with",
  "compare-with-folder",
  "download-symbols",
  "export",
  "export-report",
  "locate-binary",
  "open",
  "open-folder",
  "open-in-editor",
  "open-series",
  "open-uri",
  "record-again",
  "save",
  "save-as",
  NULL,
};

static const char *const profiles[] = {
  "data/sample/callgrind.out.calc",
  "tests/data/samples/recorded-instr-jumps-cache.callgrind",
  "tests/data/samples/recorded-dumps.callgrind",
  "tests/data/samples/recorded-xdebug3-parser.out.gz",
  "tests/data/samples/recorded-dwarf-inline-srcline.perf.txt",
  "tests/data/samples/recorded-shop.heaptrack.zst",
  "tests/data/samples/recorded-shop.massif",
  "tests/data/samples/recorded-shop.dhat.json",
  "tests/data/misreads/trace-clang19-source.json",
  "tests/data/misreads/trace-async-overlap.json",
  "tests/data/fuzz/perf-data/waits",
  "tests/data/fuzz/jfr/recorded-harbour.jfr",
  "tests/data/fuzz/pstats/recorded-ledger.pstats",
  "tests/data/perfsuite/multi-count.xml",
  "tests/findings/go-before.pprof",
  "tests/time/latency-spike.cpuprofile.gz",
  "tests/analysis/runs/after",
  "COPYING",
};

typedef struct
{
  GRand *random;
  CgWindow *window;
  const char *path;
  GHashTable *counts; /* how often each action has been taken */
} Walk;

static guint
roll (const Walk *self, guint n_sides)
{
  return g_rand_int_range (self->random, 0, (int) n_sides);
}

static const char *
pick_name (const Walk *self, const char *const *names)
{
  return names[roll (self, g_strv_length ((GStrv) names))];
}

/* NULL now and then. */
static CgTarget *
pick_target (const Walk *self)
{
  const CgCallGraph *graph = cg_session_get_analysis (cg_driver_get_session ())->graph;
  const CgId node = roll (self, cg_call_graph_count_nodes (graph) + 1);

  return node < cg_call_graph_count_nodes (graph) ? cg_target_new_for_node (graph, node) : NULL;
}

static GVariant *
pick_text (const Walk *self, const char *action)
{
  static const char *const panels[] = { "notes", "views", "parts", "run", NULL };
  static const char *const patterns[] = { "std::*", "main", "*e*", "/usr", NULL };
  CgProfile *profile;

  if (g_str_equal (action, "show-panel"))
    return g_variant_new_string (pick_name (self, panels));
  if (g_str_equal (action, "turn-to"))
    return g_variant_new_string (pick_name (self, cg_page_names));
  if (g_str_equal (action, "compare-uri"))
    return g_variant_new_take_string (g_filename_to_uri (
        roll (self, 2) ? self->path : cg_test_source (PICK (self->random, profiles)), NULL, NULL));
  for (guint i = 0; i < cg_n_view_settings; i++)
    if (g_strcmp0 (cg_view_settings[i].action, action) == 0)
      return g_variant_new_string (pick_name (self, cg_view_settings[i].names));
  if (strstr (action, "pattern") != NULL || strstr (action, "mark") != NULL)
    return g_variant_new_string (pick_name (self, patterns));
  profile = cg_session_get_analysis (cg_driver_get_session ())->profile;
  return g_variant_new_string (cg_event_type_get_name (
      cg_profile_get_event (profile, roll (self, cg_profile_count_events (profile)))));
}

static GVariant *
pick_parts (const Walk *self)
{
  const guint n_parts =
      cg_profile_count_parts (cg_session_get_analysis (cg_driver_get_session ())->profile);
  g_autofree guint8 *parts = g_malloc (n_parts);

  for (guint i = 0; i < n_parts; i++)
    parts[i] = roll (self, 3) > 0;
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, parts, n_parts, 1);
}

static GVariant *
pick_parameter (const Walk *self, const char *action)
{
  const GVariantType *type =
      g_action_group_get_action_parameter_type (G_ACTION_GROUP (self->window), action);
  g_autoptr (CgTarget) target = NULL;

  if (type == NULL)
    return NULL;
  if (g_variant_type_equal (type, "s"))
    return pick_text (self, action);
  if (g_variant_type_equal (type, "u"))
    return g_variant_new_uint32 (roll (self, 3));
  if (g_variant_type_equal (type, "(uu)"))
    return g_variant_new ("(uu)", roll (self, 3), roll (self, 3));
  if (g_variant_type_equal (type, "d"))
    return g_variant_new_double (g_rand_double (self->random));
  if (g_variant_type_equal (type, "ay"))
    return pick_parts (self);
  g_assert_true (g_variant_type_equal (type, CG_TARGET_VARIANT_TYPE));
  target = pick_target (self);
  return target != NULL ? cg_target_to_variant (target) : g_variant_new_parsed ("@aay []");
}

static guint
count_uses (const Walk *self, const char *action)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->counts, action));
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Those that were taken least come first, as some are enabled only for a moment. */
static void
take_action (Walk *self)
{
  GActionGroup *group = G_ACTION_GROUP (self->window);
  g_auto (GStrv) actions = g_action_group_list_actions (group);
  const guint n_actions = g_strv_length (actions);
  const guint first = roll (self, n_actions);
  const char *chosen = NULL;
  GtkPopover *popover;

  qsort (actions, n_actions, sizeof *actions, compare_names);
  for (guint i = 0; i < n_actions; i++)
    {
      const char *action = actions[(first + i) % n_actions];

      if (g_action_group_get_action_enabled (group, action) && !g_strv_contains (left_out, action)
          && (chosen == NULL || count_uses (self, action) < count_uses (self, chosen)))
        chosen = action;
    }
  g_test_message ("%s", chosen);
  g_hash_table_insert (self->counts, g_strdup (chosen),
                       GUINT_TO_POINTER (count_uses (self, chosen) + 1));
  g_action_group_activate_action (group, chosen, pick_parameter (self, chosen));
  /* Nothing else can be reached while one is open. */
  popover = cg_driver_find (self->window, GTK_TYPE_POPOVER);
  if (popover == NULL)
    return;
  gtk_popover_popdown (popover);
  cg_driver_settle ();
}

/* What the pointer and the keys change without an action. */
static void
change_view (const Walk *self, CgSession *session)
{
  const CgTime duration = cg_profile_get_duration (cg_session_get_analysis (session)->profile);
  const CgTime from = duration / 8 * roll (self, 8);
  const CgRange range = { from, from + duration / 8 * roll (self, 8) + 1 };
  g_autoptr (CgTarget) target = pick_target (self);
  CgViewState *state = cg_session_edit (session);
  const guint kind = roll (self, 6);

  if (kind == 0)
    cg_set_string (&state->search, &"parse"[roll (self, 6)]);
  else if (kind == 1 && strstr (self->path, "pprof") != NULL)
    cg_filters_add_pattern (&state->filters, CG_FILTER_LABEL, "endpoint=/list");
  else if (kind <= 3 && cg_profile_has_axis (cg_session_get_analysis (session)->profile))
    *(kind == 1 ? &state->timeline : &state->range) = range;
  else if (kind == 4)
    state->page = roll (self, CG_N_PAGES);
  else
    cg_view_state_go_to (state, target);
  cg_session_commit (session, state);
}

static void
annotate (const Walk *self, CgSession *session)
{
  const CgAnnotations *annotations = cg_session_get_annotations (session);
  g_autoptr (CgTarget) target = pick_target (self);
  g_autoptr (CgNote) note = target != NULL ? cg_note_new (target, "A note", 0, NULL) : NULL;
  g_autoptr (CgSavedView) view =
      cg_saved_view_new ("A view", "", cg_session_get_state (session), NULL);

  cg_session_annotate (session, note != NULL && roll (self, 2)
                                    ? cg_annotations_replace_note (annotations, NULL, note)
                                    : cg_annotations_replace_view (annotations, NULL, view));
}

static void
dismiss_dialogs (const Walk *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (gtk_window_get_transient_for (item->data) == GTK_WINDOW (self->window))
      gtk_window_destroy (item->data);
#if ADW_CHECK_VERSION(1, 5, 0)
  for (AdwDialog *dialog; (dialog = cg_driver_find (self->window, ADW_TYPE_DIALOG)) != NULL;)
    {
      adw_dialog_force_close (dialog);
      cg_driver_settle ();
    }
#endif
}

static void
take_step (Walk *self)
{
  CgSession *session = cg_driver_get_session ();
  g_autoptr (GFile) other = g_file_new_for_path (cg_test_source (PICK (self->random, profiles)));
  const guint kind = roll (self, 10);

  if (roll (self, 2))
    dismiss_dialogs (self);
  if (cg_session_get_analysis (session) == NULL && kind < 5)
    cg_open_file_load (cg_window_get_open_file (self->window), &other, 1);
  else if (cg_session_get_analysis (session) == NULL || kind > 3)
    take_action (self);
  else
    (kind == 0 ? annotate : change_view) (self, session);
}

static void
load_series (const Walk *self)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_file_new_for_path (cg_test_source ("tests/findings/go-before.pprof")));
  g_ptr_array_add (files, g_file_new_for_path (cg_test_source ("tests/findings/go-after.pprof")));
  cg_files_apply_values (files, "1 2");
  cg_open_file_load (cg_window_get_open_file (self->window), (GFile *const *) files->pdata, 2);
}

/* GTK 4.8 says this, and does no harm, if a tooltip falls due in a popover that has just gone. */
static gboolean
is_fault (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return !g_str_has_prefix (message, "gdk_surface_get_device_position: assertion")
         && !g_str_has_prefix (message, "_gtk_widget_find_at_coords: assertion");
}

static void
log_fault (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (is_fault (domain, level, message, data))
    g_log_default_handler (domain, level, message, data);
}

static void
excuse_tooltips (void)
{
  g_test_log_set_fatal_handler (is_fault, NULL);
  g_log_set_handler ("Gdk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_fault, NULL);
  g_log_set_handler ("Gtk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_fault, NULL);
}

/* Returns an action that no walk has taken yet, or NULL. @path is NULL for a series. */
static char *
walk (const char *path, guint32 seed, GHashTable *counts)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Walk self = { random, cg_driver_start (path), path != NULL ? path : cg_test_calc (), counts };
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (self.window));

  g_test_message ("Walk %u", seed);
  if (path == NULL)
    load_series (&self);
  for (guint step = 0; step < N_STEPS; step++)
    {
      const int pause = g_rand_int_range (random, -10, 30);
      const gint64 until = g_get_monotonic_time () + pause * G_TIME_SPAN_MILLISECOND;

      wait_until (g_get_monotonic_time () >= until);
      if (pause % 8 == 0)
        cg_driver_settle ();
      take_step (&self);
    }
  dismiss_dialogs (&self);
  g_action_group_activate_action (G_ACTION_GROUP (self.window), "reload", NULL);
  g_object_add_weak_pointer (G_OBJECT (self.window), (gpointer *) &self.window);
  cg_driver_close ();
  wait_until (self.window == NULL);
  for (char **action = actions; *action != NULL; action++)
    if (!g_hash_table_contains (counts, *action) && !g_strv_contains (left_out, *action))
      return g_strdup (*action);
  return NULL;
}

/* One walk for each profile, and more until every action has been taken. WALK_SEED gives others. */
static void
test_walk (void)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const guint32 seed = g_getenv ("WALK_SEED") != NULL ? g_str_hash (g_getenv ("WALK_SEED")) : 0;
  g_autofree char *untaken = NULL;

  excuse_tooltips ();
  untaken = walk (NULL, seed, counts);
  for (guint32 i = 0; i < G_N_ELEMENTS (profiles) || (untaken != NULL && i < MAX_WALKS); i++)
    {
      g_free (untaken);
      untaken = walk (cg_test_source (profiles[i % G_N_ELEMENTS (profiles)]), seed + i + 1, counts);
    }
  g_assert_cmpstr (untaken, ==, NULL);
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
  g_autofree char *action = g_strconcat ("page::", cg_page_names[round % CG_N_PAGES], NULL);
  gint64 until;

  g_ptr_array_add (widgets, cg_driver_open (cg_test_calc ()));
  cg_driver_act (action);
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

/* Its search must not outlast the window. */
static void
test_close_while_finding (void)
{
  g_autoptr (GtkWidget) finder = NULL;

  excuse_tooltips ();
  cg_driver_start (cg_test_calc ());
  cg_driver_act ("find");
  finder = g_object_ref (cg_driver_find (NULL, GTK_TYPE_POPOVER));
  gtk_editable_set_text (cg_driver_find (finder, GTK_TYPE_SEARCH_ENTRY), "look");
  cg_driver_close ();
  g_assert_false (gtk_widget_get_visible (finder));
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
  /* Up to 6 kB of each stay behind, and a window takes over a megabyte. */
  g_assert_cmpint (growth / N_OPENINGS, <, 10000);
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-walk/walk", test_walk);
  g_test_add_func ("/window-walk/close-while-finding", test_close_while_finding);
  g_test_add_func ("/window-walk/memory", test_memory);
  return g_test_run ();
}
