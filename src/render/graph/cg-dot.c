#include "render/graph/cg-dot.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>
#include <signal.h>

typedef struct
{
  GSubprocess *dot;
  GCancellable *reading;
  GAsyncResult *result;
} Run;

static void
on_output (GObject *source, GAsyncResult *result, gpointer data)
{
  ((Run *) data)->result = g_object_ref (result);
}

static gboolean
stop (gpointer data)
{
  const Run *run = data;

  g_subprocess_force_exit (run->dot);
  g_cancellable_cancel (run->reading);
  return G_SOURCE_REMOVE;
}

static gboolean
on_cancelled (GCancellable *cancellable, gpointer data)
{
  return stop (data);
}

/* Returns NULL if it could not be read. */
static char *
wait_for_output (Run *run, const char *source, guint timeout_ms, GCancellable *cancellable)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) timeout = g_timeout_source_new (timeout_ms);
  g_autoptr (GSource) cancellation = g_cancellable_source_new (cancellable);
  char *output = NULL;

  g_source_set_callback (timeout, stop, run, NULL);
  g_source_set_callback (cancellation, G_SOURCE_FUNC (on_cancelled), run, NULL);
  g_source_attach (timeout, context);
  g_source_attach (cancellation, context);

  g_main_context_push_thread_default (context);
  g_subprocess_communicate_utf8_async (run->dot, source, run->reading, on_output, run);
  while (run->result == NULL)
    g_main_context_iteration (context, TRUE);
  g_source_destroy (timeout);
  g_source_destroy (cancellation);
  /* A cancelled read still has callbacks to release what it holds. */
  while (g_main_context_iteration (context, FALSE))
    continue;
  g_main_context_pop_thread_default (context);
  g_subprocess_communicate_utf8_finish (run->dot, run->result, &output, NULL, NULL);
  /* The result has a source in the context, so it goes first. Once this reference to the context is
   * gone, GLib's own thread may drop the last one at any moment. */
  g_clear_object (&run->result);
  return output;
}

char *
cg_dot_run (const char *source, guint timeout_ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  /* To close descriptors GLib would fork, which stalls every thread of a large process. */
  g_autoptr (GSubprocess) dot =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                            | G_SUBPROCESS_FLAGS_STDERR_SILENCE | G_SUBPROCESS_FLAGS_INHERIT_FDS,
                        &failure, "dot", "-Tplain", NULL);
  g_autoptr (GCancellable) reading = g_cancellable_new ();
  g_autofree char *output = NULL;
  Run run = { dot, reading, NULL };

  if (dot == NULL)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_LAYOUT,
                   _ ("The graph is laid out by the program “dot”, which could not be started. "
                      "Install Graphviz. (%s)"),
                   failure->message);
      return NULL;
    }

  /* Graphviz may end before it has read its input. */
  (void) signal (SIGPIPE, SIG_IGN);
  output = wait_for_output (&run, source, timeout_ms, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (g_cancellable_is_cancelled (reading))
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_LAYOUT,
          _ ("Graphviz took too long over this graph. Raise the threshold or lower the depth."));
      return NULL;
    }
  /* Its status is not asked: it reports failure for graphs that it has laid out well enough. */
  return output != NULL ? g_steal_pointer (&output) : g_strdup ("");
}
