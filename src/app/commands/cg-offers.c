#include "app/commands/cg-offers.h"

#include "analysis/ranking/cg-search.h"
#include "app/cg-target-menu.h"
#include "app/frame/cg-pages.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 70
#define CANCEL_STRIDE 4096

typedef enum
{
  FIT_ELSEWHERE, /* in its file or object */
  FIT_IN_NAME,
  FIT_EXACT,
} Fit;

typedef struct
{
  CgId node;
  Fit fit;
  double weight;
} Match;

static void
clear_offer (gpointer data)
{
  CgOffer *offer = data;

  g_free (offer->title);
  g_free (offer->remark);
  g_free (offer->action);
  g_clear_pointer (&offer->parameter, g_variant_unref);
}

GArray *
cg_offers_new (void)
{
  GArray *offers = g_array_new (FALSE, FALSE, sizeof (CgOffer));

  g_array_set_clear_func (offers, clear_offer);
  return offers;
}

/* Sinks @parameter. */
static void
add (GArray *offers, const char *title, const char *remark, const char *action, GVariant *parameter)
{
  const CgOffer offer = { g_strdup (title), g_strdup (remark), .action = g_strdup (action),
                          .parameter = g_variant_ref_sink (parameter) };

  g_array_append_val (offers, offer);
}

static gboolean
matches (const char *query, const char *title)
{
  return g_str_match_string (query, title, TRUE);
}

/* Some commands lead to what a profile may not have, although their action is enabled. */
static gboolean
leads_somewhere (const CgOffer *offer, const CgAnalysis *analysis)
{
  if (g_str_equal (offer->action, "win.turn-to"))
    return cg_page_is_offered (g_variant_get_string (offer->parameter, NULL),
                               cg_holdings_of (analysis));
  if (g_str_equal (offer->command->action, "win.show-panel::parts"))
    return cg_profile_count_parts (analysis->profile) > 1;
  return TRUE;
}

static void
add_command (GArray *offers, CgFileWindow *window, const CgCommand *command)
{
  const CgAnalysis *analysis = cg_session_get_analysis (cg_file_window_get_session (window));
  GActionGroup *group = g_str_has_prefix (command->action, "app.")
                            ? G_ACTION_GROUP (gtk_window_get_application (GTK_WINDOW (window)))
                            : G_ACTION_GROUP (window);
  CgOffer offer = { g_strdup (_ (command->title)), .command = command };
  g_autoptr (GVariant) state = NULL;
  gboolean is_enabled = FALSE;

  g_action_parse_detailed_name (command->action, &offer.action, &offer.parameter, NULL);
  if (!g_action_group_query_action (group, strchr (offer.action, '.') + 1, &is_enabled, NULL, NULL,
                                    NULL, &state))
    is_enabled = g_str_has_prefix (offer.action, "window.");
  if (state != NULL)
    offer.is_on = offer.parameter != NULL ? g_variant_equal (state, offer.parameter)
                                          : g_variant_get_boolean (state);
  if (is_enabled && (analysis == NULL || leads_somewhere (&offer, analysis)))
    g_array_append_val (offers, offer);
  else
    clear_offer (&offer);
}

void
cg_offers_add_commands (GArray *offers, CgFileWindow *window, const char *query)
{
  CgSession *session = cg_file_window_get_session (window);
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const GPtrArray *views = cg_session_get_annotations (session)->views;

  for (guint i = 0; i < views->len; i++)
    if (matches (query, ((const CgSavedView *) views->pdata[i])->name))
      add (offers, ((const CgSavedView *) views->pdata[i])->name, _ ("Saved view"), "win.show-view",
           g_variant_new_uint32 (i));
  for (const CgCommandGroup *group = cg_command_groups; group->title != NULL; group++)
    for (const CgCommand *command = group->commands; command->title != NULL; command++)
      if (!(command->flags & CG_COMMAND_UNLISTED) && matches (query, _ (command->title)))
        add_command (offers, window, command);
  for (CgId id = 0; analysis != NULL && analysis->other == NULL && *query != '\0'
                    && id < cg_profile_count_events (analysis->profile);
       id++)
    {
      CgEventType *event = cg_profile_get_event (analysis->profile, id);
      g_autofree char *title = cg_text_for_named_event (event);

      if (matches (query, title))
        add (offers, title, _ ("Event"), "win.event",
             g_variant_new_string (cg_event_type_get_name (event)));
    }
}

/* Exact means that the query is a whole identifier at the end of the name, as "add" is of
 * "Stats::add(int)". Only names that hold the query's last word are demangled to find that out. */
static Fit
judge (const CgCallGraph *graph, CgId function, const char *query, const char *last_word)
{
  g_autofree char *name = NULL;
  g_autofree char *brief = NULL;
  gsize start;

  if (strcasestr (cg_symbols_get_name (graph->symbols, function), last_word) == NULL)
    return FIT_ELSEWHERE;
  name = cg_call_graph_dup_name (graph, function);
  brief = cg_text_brief_name (name, G_MAXINT);
  if (!g_str_has_suffix (brief, query))
    return FIT_IN_NAME;
  start = strlen (brief) - strlen (query);
  return start == 0 || strchr (":. \\/>", brief[start - 1]) != NULL ? FIT_EXACT : FIT_IN_NAME;
}

static gboolean
is_better (Match a, Match b)
{
  return a.fit != b.fit ? a.fit > b.fit : a.weight > b.weight;
}

static void
add_function (GArray *offers, const CgFigures *figures, CgId node)
{
  g_autoptr (CgTarget) target = cg_target_new_for_node (figures->graph, node);
  g_autofree char *name = cg_call_graph_dup_name (figures->graph, node);
  g_autofree char *title = cg_text_shorten_name (name, MAX_NAME_CHARS);
  g_autofree char *home = cg_text_for_bytes (cg_text_get_basename (
      *target->function.file != '\0' ? target->function.file : target->function.object));
  g_autofree char *share =
      cg_text_for_share (cg_figures_get_share (figures, cg_figures_get_cost (figures, node)),
                         figures->node_flags[node] & CG_NODE_LOWER_BOUND);
  g_autofree char *remark =
      g_strconcat (home, *home != '\0' && *share != '\0' ? " · " : "", share, NULL);

  add (offers, title, remark, "win.go-to", cg_target_to_variant (target));
}

static const char *
find_last_word (const char *query)
{
  const char *word = query + strlen (query);

  while (word > query && strchr (" :|", word[-1]) == NULL)
    word--;
  return word;
}

GArray *
cg_offers_find_functions (const CgAnalysis *analysis, const char *query, gboolean *is_exact,
                          GCancellable *cancellable)
{
  const CgFigures *weights = cg_figures_get_weights (analysis->figures);
  g_autoptr (CgSearch) search = cg_search_new (analysis->graph, query);
  const char *last_word = find_last_word (query);
  GArray *offers = cg_offers_new ();
  Match best[CG_MAX_FOUND_FUNCTIONS + 1];
  guint n_best = 0;

  for (CgId node = 0; node < analysis->graph->n_functions; node++)
    {
      Match match = { node, FIT_ELSEWHERE, cg_cost_weight (cg_figures_get_cost (weights, node)) };
      guint at = n_best;

      if (node % CANCEL_STRIDE == 0 && g_cancellable_is_cancelled (cancellable))
        break;
      if (!(weights->node_flags[node] & CG_NODE_ACTIVE) || !cg_search_matches (search, node))
        continue;
      match.fit = judge (analysis->graph, node, query, last_word);
      for (; at > 0 && is_better (match, best[at - 1]); at--)
        best[at] = best[at - 1];
      best[at] = match;
      n_best = MIN (n_best + 1, CG_MAX_FOUND_FUNCTIONS);
    }
  for (guint i = 0; i < n_best; i++)
    add_function (offers, analysis->figures, best[i].node);
  *is_exact = n_best > 0 && best[0].fit == FIT_EXACT;
  return offers;
}
