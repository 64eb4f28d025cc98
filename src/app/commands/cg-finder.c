#include "app/commands/cg-finder.h"

#include "app/cg-job.h"
#include "app/cg-widgets.h"
#include "app/commands/cg-offers.h"

#define TOP_MARGIN 60
#define PAGE_ROWS 8

struct _CgFinder
{
  GtkPopover parent_instance;

  GtkEditable *entry;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  CgFileWindow *window;
  GArray *offers; /* one for each row */
  CgJob job;
  gboolean accepts_first; /* Enter came before the answer */
};

typedef struct
{
  CgAnalysis *analysis;
  char *query;
  GArray *functions; /* these two are the answer */
  gboolean is_exact;
} Request;

G_DEFINE_FINAL_TYPE (CgFinder, cg_finder, GTK_TYPE_POPOVER)

static GtkWidget *
make_row (const CgOffer *offer)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *keys = offer->command != NULL ? cg_command_make_keys (offer->command) : NULL;

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", offer->title, "xalign", 0.0,
                                     "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  if (offer->remark != NULL)
    gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", offer->remark, "ellipsize",
                                       PANGO_ELLIPSIZE_START, "css-classes",
                                       (const char *[]){ "dim-label", "caption", "numeric", NULL },
                                       NULL));
  if (offer->is_on)
    gtk_box_append (box, gtk_image_new_from_icon_name ("object-select-symbolic"));
  if (keys != NULL)
    gtk_box_append (box, keys);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
}

static void
on_row_activated (CgFinder *self, GtkListBoxRow *row)
{
  g_autoptr (GArray) offers = g_array_ref (self->offers);
  const CgOffer *offer = &g_array_index (offers, CgOffer, gtk_list_box_row_get_index (row));
  GtkWidget *window = GTK_WIDGET (self->window);

  /* First, so that the command has the last word on the focus. */
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action_variant (window, offer->action, offer->parameter);
}

static void
on_accepted (CgFinder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  self->accepts_first = cg_job_is_running (&self->job);
  if (row != NULL && !self->accepts_first)
    on_row_activated (self, row);
}

static void
take_offers (GArray *offers, GArray *more)
{
  gsize n_more;
  g_autofree CgOffer *taken = g_array_steal (more, &n_more);

  g_array_append_vals (offers, taken, (guint) n_more);
}

/* Commands come first, unless a function is called just what was typed. */
static void
show_offers (CgFinder *self, const char *query, GArray *functions, gboolean is_exact)
{
  g_clear_pointer (&self->offers, g_array_unref);
  self->offers = cg_offers_new ();
  if (is_exact)
    take_offers (self->offers, functions);
  cg_offers_add_commands (self->offers, self->window, query);
  if (functions != NULL)
    take_offers (self->offers, functions);
  cg_list_box_remove_all (self->list);
  for (guint i = 0; i < self->offers->len; i++)
    gtk_list_box_append (self->list, make_row (&g_array_index (self->offers, CgOffer, i)));
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  if (self->accepts_first)
    on_accepted (self);
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
  g_free (request->query);
  g_clear_pointer (&request->functions, g_array_unref);
}

static gpointer
find_functions (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  request->functions =
      cg_offers_find_functions (request->analysis, request->query, &request->is_exact, cancellable);
  return request;
}

static void
on_found (gpointer owner, gpointer result, const GError *error)
{
  const Request *request = result;

  show_offers (owner, request->query, request->functions, request->is_exact);
}

static void
on_changed (CgFinder *self)
{
  static const CgJobKind kind = { find_functions, on_found, free_request, NULL };
  CgAnalysis *analysis = cg_session_get_analysis (cg_file_window_get_session (self->window));
  g_autofree char *query = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  Request *request;

  cg_job_cancel (&self->job);
  if (analysis == NULL || *query == '\0')
    {
      show_offers (self, query, NULL, FALSE);
      return;
    }
  request = g_new0 (Request, 1);
  request->analysis = cg_analysis_ref (analysis);
  request->query = g_steal_pointer (&query);
  cg_job_start (&self->job, &kind, request, self);
}

/* The focus stays in the entry, and the arrows move the selection below it. */
static gboolean
on_key_pressed (CgFinder *self, guint key)
{
  const int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up)
                   + PAGE_ROWS * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  graphene_rect_t box;
  int position;

  if (step == 0 || row == NULL)
    return FALSE;
  position = CLAMP (gtk_list_box_row_get_index (row) + step, 0, (int) self->offers->len - 1);
  row = gtk_list_box_get_row_at_index (self->list, position);
  gtk_list_box_select_row (self->list, row);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  g_array_index (self->offers, CgOffer, position).title, -1);
  if (gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &box))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller), box.origin.y,
                               box.origin.y + box.size.height + 6);
  return TRUE;
}

static void
cg_finder_closed (GtkPopover *popover)
{
  cg_job_cancel (&CG_FINDER (popover)->job);
}

static void
cg_finder_finalize (GObject *object)
{
  CgFinder *self = CG_FINDER (object);

  cg_job_cancel (&self->job);
  g_clear_pointer (&self->offers, g_array_unref);
  G_OBJECT_CLASS (cg_finder_parent_class)->finalize (object);
}

static void
cg_finder_class_init (CgFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_finder_finalize;
  GTK_POPOVER_CLASS (klass)->closed = cg_finder_closed;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("finder.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgFinder, entry);
  gtk_widget_class_bind_template_child (widget_class, CgFinder, scroller);
  gtk_widget_class_bind_template_child (widget_class, CgFinder, list);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_accepted);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
cg_finder_init (CgFinder *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *content = adw_application_window_get_content (window);
  GtkWidget *last = gtk_widget_get_last_child (content);
  CgFinder *self;

  if (CG_IS_FINDER (last) && gtk_widget_get_visible (last))
    return;
  self = g_object_new (CG_TYPE_FINDER, NULL);
  self->window = window;
  on_changed (self);
  cg_popover_show_once (GTK_POPOVER (self), content, gtk_widget_get_width (content) / 2.0,
                        TOP_MARGIN);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
cg_finder_add_action (CgFileWindow *window)
{
  static const GActionEntry entry = { .name = "find", .activate = find };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}
