#include "app/files/cg-sources-dialog.h"

#include "app/cg-compat.h"
#include "app/cg-job.h"
#include "app/cg-widgets.h"
#include "app/code/cg-code-request.h"
#include "base/cg-text.h"
#include "render/code/cg-source-listing.h"

#include <glib/gi18n.h>

/* Those with the least cost are left out. */
#define MAX_FILES 1000
#define MAX_TOTAL_BYTES ((gsize) 256 << 20)
#define LIST_WIDTH 520
#define LIST_HEIGHT 280

typedef struct
{
  char *recorded;
  char *path; /* NULL if it is included already */
  GBytes *content;
} Candidate;

typedef struct
{
  CgAlert *dialog;
  GtkBox *list; /* a check button for each candidate */
  CgSession *session;
  GArray *candidates;
  CgJob job;
  void (*done) (gpointer data, gboolean agreed);
  gpointer data;
} Review;

static void
clear_candidate (gpointer data)
{
  const Candidate *candidate = data;

  g_free (candidate->recorded);
  g_free (candidate->path);
  g_bytes_unref (candidate->content);
}

static gpointer
read_files (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgCodeRequest *request = data;
  const CgOrigin origin = cg_document_get_origin (request->document);
  g_autoptr (GPtrArray) files = cg_source_files_list (request->analysis);
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  gsize n_bytes = 0;

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint i = 0; i < files->len && candidates->len < MAX_FILES && n_bytes < MAX_TOTAL_BYTES
                    && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      Candidate candidate = { .recorded = g_strdup (files->pdata[i]) };

      candidate.content = cg_source_read_bytes (&origin, candidate.recorded, &candidate.path, NULL);
      if (candidate.content == NULL)
        {
          clear_candidate (&candidate);
          continue;
        }
      n_bytes += g_bytes_get_size (candidate.content);
      g_array_append_val (candidates, candidate);
    }
  return candidates;
}

static void
on_read (gpointer owner, gpointer candidates, const GError *error)
{
  Review *self = owner;

  self->candidates = g_array_ref (candidates);
  for (guint i = 0; i < self->candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (self->candidates, Candidate, i);
      g_autofree char *path =
          cg_text_for_bytes (candidate->path != NULL ? candidate->path : candidate->recorded);
      g_autofree char *size = g_format_size (g_bytes_get_size (candidate->content));
      g_autofree char *text = g_strdup_printf ("%s (%s)", path, size);
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                       PANGO_ELLIPSIZE_START, "margin-start", 6, NULL);

      gtk_box_append (self->list, g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "active",
                                                TRUE, "tooltip-text", path, NULL));
      cg_control_set_name (gtk_widget_get_last_child (GTK_WIDGET (self->list)), path);
    }
  cg_alert_set_body (self->dialog,
                     self->candidates->len > 0
                         ? _ ("Everyone who gets the document can read the whole of these files.")
                         : _ ("No source file was found. The Source page can locate them."));
  cg_alert_set_response_enabled (self->dialog, "save", TRUE);
}

static void
on_response (CgAlert *dialog, const char *answer, Review *self)
{
  g_autoptr (GHashTable) sources = cg_sources_new ();
  const gboolean agreed = g_str_equal (answer, "save");
  guint i = 0;

  cg_job_cancel (&self->job);
  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->list)); check != NULL;
       check = gtk_widget_get_next_sibling (check), i++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_hash_table_insert (sources,
                           g_strdup (g_array_index (self->candidates, Candidate, i).recorded),
                           g_bytes_ref (g_array_index (self->candidates, Candidate, i).content));
  if (agreed)
    cg_session_annotate (self->session, cg_annotations_replace_sources (
                                            cg_session_get_annotations (self->session), sources));
  self->done (self->data, agreed);
}

static void
free_review (gpointer data, GClosure *closure)
{
  g_autofree Review *self = data;

  cg_job_cancel (&self->job);
  g_clear_pointer (&self->candidates, g_array_unref);
  g_object_unref (self->session);
}

void
cg_sources_dialog_show (GtkWindow *parent, CgSession *session,
                        void (*done) (gpointer data, gboolean agreed), gpointer data)
{
  static const CgJobKind kind = { read_files, on_read, cg_code_request_free,
                                  (GDestroyNotify) g_array_unref };
  Review *self = g_new0 (Review, 1);

  self->dialog = cg_alert_new (_ ("Include These Source Files?"), _ ("Looking for them…"));
  self->list = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  self->session = g_object_ref (session);
  self->done = done;
  self->data = data;
  cg_alert_set_extra_child (self->dialog,
                            g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                          "hscrollbar-policy", GTK_POLICY_NEVER, "width-request",
                                          LIST_WIDTH, "max-content-height", LIST_HEIGHT,
                                          "propagate-natural-height", TRUE, NULL));
  cg_alert_add_response (self->dialog, "close", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  cg_alert_add_response (self->dialog, "save", _ ("_Include and Save"), ADW_RESPONSE_SUGGESTED);
  cg_alert_set_response_enabled (self->dialog, "save", FALSE);
  g_signal_connect_data (self->dialog, "response", G_CALLBACK (on_response), self, free_review, 0);
  cg_job_start (&self->job, &kind, cg_code_request_new (session), self);
  cg_alert_present (self->dialog, parent);
}
