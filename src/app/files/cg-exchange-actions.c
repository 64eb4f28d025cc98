#include "app/files/cg-exchange-actions.h"

#include "analysis/cg-view-analysis.h"
#include "analysis/compare/cg-carry-over.h"
#include "app/cg-job.h"
#include "app/cg-view-actions.h"
#include "app/cg-widgets.h"
#include "app/files/cg-chooser.h"
#include "formats/cg-loader.h"
#include "formats/cg-safe-write.h"
#include "render/report/cg-export.h"
#include "render/report/cg-html-report.h"

#include <glib/gi18n.h>

/* Belongs to the window. */
typedef struct
{
  CgFileWindow *window;
  CgOpenFile *file;
  CgJob export_job;
  CgJob carry_job;
} Exchange;

/* Owns what its picture borrows. */
typedef struct
{
  CgPicture picture;
  GFile *file;
  CgDocument *document;
  char *title; /* only for a report */
} Export;

static void
show_error (const Exchange *self, const char *heading, const GError *error)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  cg_show_error (GTK_WIDGET (self->window), heading, message);
}

static void
free_export (gpointer data)
{
  g_autofree Export *export = data;

  cg_analysis_unref ((CgAnalysis *) export->picture.analysis);
  cg_view_state_free ((CgViewState *) export->picture.state);
  cg_annotations_unref (export->picture.annotations);
  g_object_unref (export->file);
  cg_document_unref (export->document);
  g_free (export->title);
}

static GBytes *
write_report (const Export *export, GCancellable *cancellable, GError **error)
{
  const CgAnalysis *shown = export->picture.analysis;
  const CgOrigin origin = cg_document_get_origin (export->document);
  g_autoptr (CgAnalysis) analysis =
      cg_analysis_new_for_view (shown->profile, export->picture.annotations, export->picture.state,
                                shown, cancellable, error);

  return analysis != NULL ? cg_html_report_write (analysis, export->picture.annotations, &origin,
                                                  export->title, cancellable, error)
                          : NULL;
}

/* Returns what to tell the user. */
static gpointer
write_picture (gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *export = data;
  const CgWrite write = { .document = export->document };
  g_autofree char *name = cg_file_dup_display_name (export->file);
  g_autoptr (GBytes) content = NULL;
  char *remark;

  if (cg_safe_write_check (export->file, &write, error))
    content = export->title != NULL ? write_report (export, cancellable, error)
                                    : cg_export (&export->picture, cancellable, error);
  if (content == NULL || !cg_safe_write (export->file, content, &write, &remark, error))
    return NULL;
  return remark != NULL ? remark : g_strdup_printf (_ ("Exported “%s”"), name);
}

static void
on_exported (gpointer owner, gpointer message, const GError *error)
{
  const Exchange *self = owner;

  cg_action_set_enabled (self->window, "export", TRUE);
  cg_action_set_enabled (self->window, "export-report", TRUE);
  if (error != NULL)
    show_error (self, _ ("Could Not Export"), error);
  else
    cg_file_window_tell (self->window, g_strdup (message));
}

static void
on_picture_chosen (gpointer data, GFile *file)
{
  static const CgJobKind kind = { write_picture, on_exported, free_export, g_free };
  Exchange *self = data;
  CgSession *session = cg_open_file_get_session (self->file);
  g_autofree char *name = cg_file_dup_display_name (file);
  const gboolean is_report = g_str_has_suffix (name, CG_HTML_SUFFIX);
  const int format = is_report ? CG_PICTURE_SVG : cg_names_find_suffix (cg_picture_suffixes, name);
  Export *export;

  if (file != NULL && format < 0)
    cg_show_error (GTK_WIDGET (self->window), _ ("Could Not Export"),
                   _ ("The name must end in .svg, .pdf, .png or .html, which chooses the format."));
  if (file == NULL || format < 0)
    return;
  export = g_new0 (Export, 1);
  export->picture = (CgPicture){ cg_analysis_ref (cg_session_get_analysis (session)),
                                 cg_session_edit (session),
                                 cg_annotations_ref (cg_session_get_annotations (session)),
                                 (CgPictureFormat) format,
                                 CG_PICTURE_DEFAULT_WIDTH,
                                 cg_get_theme ()->dark };
  export->file = g_object_ref (file);
  export->title = is_report ? cg_file_dup_display_name (cg_open_file_get_file (self->file)) : NULL;
  export->document = cg_open_file_dup_document (self->file);
  cg_action_set_enabled (self->window, "export", FALSE);
  cg_action_set_enabled (self->window, "export-report", FALSE);
  cg_job_start (&self->export_job, &kind, export, self);
}

static void
export_picture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exchange *self = data;
  const CgPage page = cg_session_get_state (cg_open_file_get_session (self->file))->page;
  GFile *file = cg_open_file_get_file (self->file);
  g_autofree char *name = cg_file_dup_display_name (file);
  g_autofree char *proposal = g_strdup_printf (
      "%s-%s.svg", name,
      cg_page_names[page == CG_PAGE_GRAPH || page == CG_PAGE_MAP || page == CG_PAGE_TIMELINE
                        ? page
                        : CG_PAGE_FLAME]);

  cg_choose_file (GTK_WINDOW (self->window),
                  &(CgChoice){ _ ("Export as SVG, PDF or PNG"), file, proposal, on_picture_chosen,
                               self, NULL, NULL });
}

static void
export_report (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exchange *self = data;
  g_autofree char *name = cg_file_dup_display_name (cg_open_file_get_file (self->file));
  g_autofree char *proposal = g_strconcat (name, CG_HTML_SUFFIX, NULL);

  cg_choose_file (GTK_WINDOW (self->window),
                  &(CgChoice){ _ ("Export Notes and Views as a Web Page"),
                               cg_open_file_get_file (self->file), proposal, on_picture_chosen,
                               self, NULL, NULL });
}

static gpointer
read_notes (gpointer data, GCancellable *cancellable, GError **error)
{
  GFile *file = data;
  g_autoptr (CgDocument) document =
      cg_load (&file, 1, &(CgLoadOptions){ .cancellable = cancellable }, error);

  return document != NULL ? cg_annotations_ref (document->annotations) : NULL;
}

static char *
describe_counts (const CgCarryCounts *counts)
{
  g_autofree char *notes =
      g_strdup_printf (ngettext ("%u note", "%u notes", counts->n_notes), counts->n_notes);
  g_autofree char *views =
      g_strdup_printf (ngettext ("%u view", "%u views", counts->n_views), counts->n_views);

  if (counts->n_notes + counts->n_views == 0 && counts->n_formulas > 0)
    return g_strdup_printf (ngettext ("Carried over %u derived event",
                                      "Carried over %u derived events", counts->n_formulas),
                            counts->n_formulas);
  if (counts->n_notes + counts->n_views == 0 && counts->n_marks > 0)
    return g_strdup (_ ("Carried over which code is yours"));
  if (counts->n_notes + counts->n_views == 0)
    return g_strdup (_ ("That file has no notes or views that are new here"));
  if (counts->n_unmatched == 0)
    return g_strdup_printf (_ ("Carried over %s and %s"), notes, views);
  return g_strdup_printf (ngettext ("Carried over %s and %s; %u note has no match",
                                    "Carried over %s and %s; %u notes have no match",
                                    counts->n_unmatched),
                          notes, views, counts->n_unmatched);
}

static void
on_notes_read (gpointer owner, gpointer earlier, const GError *error)
{
  const Exchange *self = owner;
  CgSession *session = cg_open_file_get_session (self->file);
  g_autoptr (CgAnnotations) merged = NULL;
  CgCarryCounts counts;

  if (error != NULL)
    {
      show_error (self, _ ("Could Not Read the Notes"), error);
      return;
    }
  merged = cg_carry_over (cg_session_get_annotations (session), earlier,
                          cg_session_get_analysis (session)->profile, &counts);
  if (counts.n_notes + counts.n_views + counts.n_formulas + counts.n_marks > 0)
    {
      cg_session_annotate (session, g_steal_pointer (&merged));
      gtk_widget_activate_action (GTK_WIDGET (self->window), "win.show-panel", "s", "notes");
    }
  cg_file_window_tell (self->window, describe_counts (&counts));
}

static void
on_earlier_chosen (gpointer data, GFile *file)
{
  static const CgJobKind kind = { read_notes, on_notes_read, g_object_unref,
                                  (GDestroyNotify) cg_annotations_unref };
  Exchange *self = data;

  if (file != NULL)
    cg_job_start (&self->carry_job, &kind, g_object_ref (file), self);
}

static void
carry_over (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exchange *self = data;

  cg_choose_file (GTK_WINDOW (self->window),
                  &(CgChoice){ _ ("Carry Notes Over From an Earlier Document"),
                               cg_open_file_get_file (self->file), NULL, on_earlier_chosen, self,
                               NULL, NULL });
}

static void
on_destroy (GtkWidget *window, Exchange *self)
{
  cg_job_cancel (&self->export_job);
  cg_job_cancel (&self->carry_job);
}

void
cg_exchange_actions_add (CgFileWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "export", .activate = export_picture },
    { .name = "export-report", .activate = export_report },
    { .name = "carry-over", .activate = carry_over },
  };
  Exchange *self = g_new0 (Exchange, 1);

  self->window = window;
  self->file = cg_file_window_get_open_file (window);
  g_object_set_data_full (G_OBJECT (window), "exchange", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  cg_action_needs_functions (window, "export", cg_open_file_get_session (self->file));
  cg_action_needs_functions (window, "export-report", cg_open_file_get_session (self->file));
  cg_action_needs_document (window, "carry-over", cg_open_file_get_session (self->file));
  g_signal_connect (window, "unrealize", G_CALLBACK (on_destroy), self);
}
