#include "app/commands/cg-open-in-editor.h"

#include "app/cg-job.h"
#include "app/cg-target-menu.h"
#include "app/cg-view-actions.h"
#include "app/cg-widgets.h"
#include "app/commands/cg-text-editors.h"
#include "render/code/cg-source-listing.h"

#include <glib/gi18n.h>

typedef struct
{
  CgDocument *document;
  CgAnalysis *analysis;
  CgTarget *target;
  char *path; /* these two are the answer */
  guint32 line;
} Request;

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_document_unref (request->document);
  cg_analysis_unref (request->analysis);
  cg_target_unref (request->target);
  g_free (request->path);
}

static gboolean
calls (const CgLine *line, CgId callee)
{
  for (guint i = 0; i < line->n_sites; i++)
    if (line->sites[i].kind == CG_SITE_CALL && line->sites[i].target_function == callee)
      return TRUE;
  return FALSE;
}

/* The hottest line, or the hottest that calls @callee if there is one. It keeps to the function's
 * own file, as another may be somebody else's header. */
static guint32
choose_line (const CgSourceListing *listing, CgId callee)
{
  guint32 hottest = 0;

  for (gsize i = 0; i < listing->ranking.length; i++)
    {
      const CgLine *line = &listing->lines.items[listing->ranking.items[i]];

      if (line->section != 0 || line->number == 0)
        continue;
      if (callee == CG_NONE || calls (line, callee))
        return line->number;
      hottest = hottest != 0 ? hottest : line->number;
    }
  return hottest != 0 ? hottest
                      : listing->lines.items[listing->sections.items[0].end_line - 1].number;
}

static gpointer
locate (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  const CgCallGraph *graph = request->analysis->graph;
  const CgOrigin origin = cg_document_get_origin (request->document);
  const CgId node = cg_target_find_node (request->target, graph);
  const CgId call = cg_target_find_call (request->target, graph);
  const gboolean is_line = request->target->kind == CG_TARGET_LINE;
  const char *file = is_line ? request->target->file : request->target->function.file;
  g_autoptr (CgSourceListing) listing = NULL;
  CgId n_members;

  if (is_line)
    request->line = request->target->line;
  else if (node != CG_NONE)
    listing = cg_source_listing_new (
        request->analysis, *cg_call_graph_get_members (graph, &node, &n_members), &origin);
  if (listing != NULL && listing->lines.length > 0)
    {
      file = cg_symbols_get_string (graph->symbols, listing->sections.items[0].file);
      request->line = choose_line (listing, call != CG_NONE ? graph->callees[call] : CG_NONE);
    }
  if (*file == '\0')
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The profile does not say which file this function is in."));
  else
    request->path = cg_source_locate (&origin, file, error);
  return request->path != NULL ? request : NULL;
}

static void
on_located (gpointer window, gpointer result, const GError *error)
{
  const Request *request = result;
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (window));
  g_autoptr (GError) failure = NULL;
  g_autofree char *message = NULL;

  if (request != NULL
      && cg_text_editor_launch (request->path, request->line, G_APP_LAUNCH_CONTEXT (context),
                                &failure))
    return;
  message = g_utf8_make_valid (failure != NULL ? failure->message : error->message, -1);
  cg_show_error (window, _ ("Could Not Open the Editor"), message);
}

static void
open_in_editor (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const CgJobKind kind = { locate, on_located, free_request, NULL };
  CgSession *session = cg_file_window_get_session (window);
  const Request request = { cg_session_dup_document (session),
                            cg_analysis_ref (cg_session_get_analysis (session)),
                            cg_view_actions_dup_target (session, parameter), NULL, 0 };

  cg_job_start (g_object_get_data (window, "editor-job"), &kind,
                g_memdup2 (&request, sizeof request), window);
}

void
cg_open_in_editor_add_action (CgFileWindow *window)
{
  static const GActionEntry entry = { .name = "open-in-editor",
                                      .activate = open_in_editor,
                                      .parameter_type = CG_TARGET_VARIANT_TYPE };
  CgJob *job = g_new0 (CgJob, 1);

  g_object_set_data_full (G_OBJECT (window), "editor-job", job, g_free);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (cg_job_cancel), job);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
  cg_action_needs_functions (window, entry.name, cg_file_window_get_session (window));
}
