#include "app/code/cg-source-view.h"

#include "app/cg-target-menu.h"
#include "app/cg-widgets.h"
#include "app/code/cg-source-margin.h"
#include "base/cg-text.h"
#include "present/cg-entry-text.h"
#include "state/cg-note-map.h"

/* The heaviest calls of a line come first; the list of callees has the rest. */
#define MAX_BASE_SITES_UNDER_A_LINE 500
#define MAX_SITES_UNDER_A_LINE 16
#define CURSOR_PLACE 0.4 /* of the height */
#define N_FRAMES_TO_FOLLOW 3
/* The buffer takes about a frame for so much text. */
#define PIECE_BYTES ((gsize) 200 << 10)

struct _CgSourceView
{
  GtkSourceView parent_instance;

  CgSourceListing *listing;
  guint section;
  CgAnnotations *annotations;
  guint32 n_text_lines;
  CgIdVector bare_lines; /* the numbers of those after the text */
  GHashTable *asides;    /* from a line's number to a GArray of CgAside */
  guint32 line;          /* of the cursor */
  gboolean is_updating;
  guint n_frames_to_follow;

  /* A long text comes in pieces. Meanwhile `line` is where the cursor is to go. */
  GString *text;
  gsize n_written;
  guint writing_source;
};

static guint line_picked_signal;

G_DEFINE_FINAL_TYPE (CgSourceView, cg_source_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *
get_buffer (CgSourceView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static guint32
get_number (const CgSourceView *self, const GtkTextIter *iter)
{
  const guint32 index = (guint32) gtk_text_iter_get_line (iter);

  if (index < self->n_text_lines)
    return index + 1;
  return index - self->n_text_lines < self->bare_lines.length
             ? self->bare_lines.items[index - self->n_text_lines]
             : 0;
}

static gboolean
find_line (CgSourceView *self, guint32 number, GtkTextIter *iter)
{
  gsize index = number - 1;

  if (number == 0 || number > self->n_text_lines)
    for (index = self->n_text_lines;
         index - self->n_text_lines < self->bare_lines.length
         && self->bare_lines.items[index - self->n_text_lines] != number;)
      index++;
  gtk_text_buffer_get_iter_at_line (get_buffer (self), iter, (int) index);
  return index < self->n_text_lines + self->bare_lines.length;
}

static const GArray *
get_asides (const CgSourceView *self, guint32 number)
{
  return g_hash_table_lookup (self->asides, GUINT_TO_POINTER (number));
}

/* Where the rows under a line start: beneath its first word. */
static GdkRectangle
locate_asides (CgSourceView *self, GtkTextIter iter)
{
  GdkRectangle place;

  while (!gtk_text_iter_ends_line (&iter) && g_unichar_isspace (gtk_text_iter_get_char (&iter)))
    gtk_text_iter_forward_char (&iter);
  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &iter, &place);

  place.height = cg_margin_get_row_height (GTK_WIDGET (self));
  place.y += place.height;
  return place;
}

static gboolean
thaw (gpointer data)
{
  g_autoptr (GObject) adjustment = data;

  g_object_thaw_notify (adjustment);
  return G_SOURCE_REMOVE;
}

static void
freeze_until_idle (GtkAdjustment *adjustment)
{
  g_object_freeze_notify (G_OBJECT (adjustment));
  g_idle_add_full (G_PRIORITY_HIGH, thaw, g_object_ref (adjustment), NULL);
}

/* The view may measure lines while it is drawn, which is too late to lay out the scrollbars. */
static void
cg_source_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  freeze_until_idle (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (widget)));
  freeze_until_idle (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget)));
  GTK_WIDGET_CLASS (cg_source_view_parent_class)->snapshot (widget, snapshot);
}

static void
cg_source_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  CgSourceView *self = CG_SOURCE_VIEW (view);
  CgMargin margin = { GTK_WIDGET (view), snapshot, self->listing, GRAPHENE_RECT_INIT_ZERO };
  GdkRectangle visible;
  GtkTextIter iter;
  int y, height;

  GTK_TEXT_VIEW_CLASS (cg_source_view_parent_class)->snapshot_layer (view, layer, snapshot);
  if (layer != GTK_TEXT_VIEW_LAYER_ABOVE_TEXT || self->listing == NULL)
    return;
  gtk_text_view_get_visible_rect (view, &visible);
  graphene_rect_init (&margin.visible, (float) visible.x, (float) visible.y, (float) visible.width,
                      (float) visible.height);
  cg_margin_draw_background (&margin);
  gtk_text_view_get_line_at_y (view, &iter, visible.y, &y);
  for (int index = gtk_text_iter_get_line (&iter);
       index < gtk_text_buffer_get_line_count (get_buffer (self)) && y < visible.y + visible.height;
       index++)
    {
      const GArray *asides;
      GdkRectangle under;

      gtk_text_buffer_get_iter_at_line (get_buffer (self), &iter, index);
      gtk_text_view_get_line_yrange (view, &iter, &y, &height);
      asides = get_asides (self, get_number (self, &iter));
      under = locate_asides (self, iter);
      cg_margin_draw_line (&margin, y, self->section, get_number (self, &iter));
      for (guint i = 0; asides != NULL && i < asides->len; i++)
        cg_margin_draw_aside (&margin, under.x, under.y + (int) i * under.height,
                              &g_array_index (asides, CgAside, i));
    }
}

/* Lends what is at a point of the widget, or returns NULL. Sets @iter to the line there. */
static const CgAside *
pick (CgSourceView *self, double x, double y, GtkTextIter *iter)
{
  const GArray *asides;
  GdkRectangle under;
  int buffer_y;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, (int) x,
                                         (int) y, NULL, &buffer_y);
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self), iter, buffer_y, NULL);
  asides = get_asides (self, get_number (self, iter));
  under = locate_asides (self, *iter);
  if (asides == NULL || buffer_y < under.y
      || (buffer_y - under.y) / under.height >= (int) asides->len)
    return NULL;
  return &g_array_index (asides, CgAside, (buffer_y - under.y) / under.height);
}

static void
follow (CgSourceView *self, const CgAside *aside)
{
  const CgCallGraph *graph = self->listing->sites->figures->graph;
  const CgSiteCost *site = aside->site;
  g_autoptr (CgTarget) target =
      site == NULL                 ? cg_target_ref (aside->note->target)
      : site->kind == CG_SITE_COST ? NULL
      : site->kind == CG_SITE_CALL
          ? cg_target_new_for_node (graph, site->target_function)
          : cg_site_cost_dup_target (
              &(CgSiteCost){ .function = site->target_function, .position = site->target },
              graph->symbols);

  if (site == NULL || site->kind != CG_SITE_COST)
    gtk_widget_activate_action_variant (GTK_WIDGET (self), site != NULL ? "win.go-to" : "win.note",
                                        cg_target_to_variant (target));
}

static void
on_pressed (CgSourceView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkTextIter iter;
  const CgAside *aside = pick (self, x, y, &iter);

  if (gdk_event_triggers_context_menu (gtk_gesture_get_last_event (gesture, NULL)))
    {
      if (!gtk_text_buffer_get_has_selection (get_buffer (self)))
        gtk_text_buffer_place_cursor (get_buffer (self), &iter);
      g_signal_emit (self, line_picked_signal, 0, self->line);
    }
  else if (aside != NULL)
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      /* So that Back returns to this line. */
      gtk_text_buffer_place_cursor (get_buffer (self), &iter);
      follow (self, aside);
    }
}

static void
on_motion (CgSourceView *self, double x, double y)
{
  GtkTextIter iter;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   pick (self, x, y, &iter) != NULL ? "pointer" : "text");
}

static gboolean
follow_first (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  const GArray *asides = get_asides (CG_SOURCE_VIEW (widget), CG_SOURCE_VIEW (widget)->line);

  if (asides != NULL)
    follow (CG_SOURCE_VIEW (widget), &g_array_index (asides, CgAside, 0));
  return TRUE;
}

static gboolean
cg_source_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  CgSourceView *self = CG_SOURCE_VIEW (widget);
  GtkTextIter iter;
  const CgAside *aside = by_keyboard ? NULL : pick (self, x, y, &iter);
  g_autofree char *text = NULL;

  if (aside != NULL && aside->site != NULL && aside->site->kind == CG_SITE_CALL)
    {
      const CgEntry callee =
          cg_entry_for_function (self->listing->sites->figures, aside->site->target_function);

      text = cg_entry_describe (&callee);
    }
  else if (aside != NULL && aside->note != NULL)
    text = cg_text_truncate (aside->note->text, CG_SOURCE_MAX_LINE_CHARS);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_cursor_moved (CgSourceView *self)
{
  const guint32 before = self->line;
  GtkTextIter iter;

  if (self->text != NULL)
    return;
  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  self->line = get_number (self, &iter);
  if (self->line != before && !self->is_updating)
    g_signal_emit (self, line_picked_signal, 0, self->line);
}

static void
show_text (CgSourceView *self)
{
  const CgSection *section = &self->listing->sections.items[self->section];
  const char *name = cg_text_get_basename (
      cg_symbols_get_string (self->listing->sites->figures->graph->symbols, section->file));
  g_autoptr (GString) text =
      g_string_new (section->source != NULL ? section->source->text->str : "");
  g_autofree char *shown = NULL;
  g_autofree char *type = g_content_type_guess (name, NULL, 0, NULL);

  self->n_text_lines = cg_source_count_lines (section->source);
  self->bare_lines.length = 0;
  for (gsize i = section->first_line; i < section->end_line; i++)
    if (self->listing->lines.items[i].number - 1 >= self->n_text_lines)
      {
        cg_vector_push (&self->bare_lines, self->listing->lines.items[i].number);
        g_string_append (text, " \n");
      }
  /* The last newline would start a line of its own. */
  g_string_truncate (text, text->len - 1);
  g_object_get (get_buffer (self), "text", &shown, NULL);
  if (g_str_equal (shown, text->str))
    return;
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (get_buffer (self)),
                                  *name != '\0' ? gtk_source_language_manager_guess_language (
                                      gtk_source_language_manager_get_default (), name, type)
                                                : NULL);
  self->text = g_steal_pointer (&text);
  self->n_written = 0;
  gtk_text_buffer_set_text (get_buffer (self), "", 0);
}

static void
add_aside (CgSourceView *self, guint32 number, CgAside aside)
{
  GArray *asides = g_hash_table_lookup (self->asides, GUINT_TO_POINTER (number));

  if (asides == NULL)
    g_hash_table_insert (self->asides, GUINT_TO_POINTER (number),
                         asides = g_array_new (FALSE, FALSE, sizeof aside));
  g_array_append_val (asides, aside);
}

/* The text stays the file's own, so what goes under a line is drawn into space that a tag leaves.
 */
static void
toggle_room (gpointer number, gpointer asides, gpointer data)
{
  CgSourceView *self = data;
  const int height =
      (int) ((const GArray *) asides)->len * cg_margin_get_row_height (GTK_WIDGET (self));
  g_autofree char *name = g_strdup_printf ("room-%d", height);
  GtkTextTag *tag =
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (get_buffer (self)), name);
  GtkTextIter start, end;

  if (!find_line (self, GPOINTER_TO_UINT (number), &start))
    return;
  if (tag == NULL)
    tag = gtk_text_buffer_create_tag (get_buffer (self), name, "pixels-below-lines", height, NULL);
  end = start;
  gtk_text_iter_forward_char (&end);
  (gtk_text_iter_has_tag (&start, tag) ? gtk_text_buffer_remove_tag : gtk_text_buffer_apply_tag) (
      get_buffer (self), tag, &start, &end);
}

static void
list_asides (CgSourceView *self)
{
  const CgSection *section = &self->listing->sections.items[self->section];
  const char *file =
      cg_symbols_get_string (self->listing->sites->figures->graph->symbols, section->file);

  for (gsize i = section->first_line; i < section->end_line; i++)
    {
      const CgLine *line = &self->listing->lines.items[i];

      for (guint j = 0; j < MIN (line->n_sites, MAX_BASE_SITES_UNDER_A_LINE); j++)
        if (!cg_site_cost_is_line (&line->sites[j])
            && (j < MAX_SITES_UNDER_A_LINE || line->sites[j].base_line > 0))
          add_aside (self, line->number, (CgAside){ .site = &line->sites[j] });
    }
  for (guint i = 0; i < self->annotations->notes->len; i++)
    {
      const CgNote *note = self->annotations->notes->pdata[i];

      if (note->target->kind == CG_TARGET_LINE && g_str_equal (note->target->file, file))
        add_aside (self, note->target->line, (CgAside){ .note = note });
    }
}

static void
clear_listing (CgSourceView *self)
{
  g_hash_table_remove_all (self->asides);
  g_clear_pointer (&self->listing, cg_source_listing_unref);
  g_clear_pointer (&self->annotations, cg_annotations_unref);
}

static void
stop_writing (CgSourceView *self)
{
  g_clear_handle_id (&self->writing_source, g_source_remove);
  if (self->text != NULL)
    g_string_free (g_steal_pointer (&self->text), TRUE);
}

static gboolean
write_piece (gpointer data)
{
  CgSourceView *self = data;
  const char *start = self->text->str + self->n_written;
  const char *end = strchrnul (start + MIN (PIECE_BYTES, self->text->len - self->n_written), '\n');
  GtkTextIter iter;

  gtk_text_buffer_get_end_iter (get_buffer (self), &iter);
  gtk_text_buffer_insert (get_buffer (self), &iter, start, (int) (end - start));
  self->n_written += (gsize) (end - start);
  if (*end != '\0')
    return G_SOURCE_CONTINUE;
  stop_writing (self);
  g_hash_table_foreach (self->asides, toggle_room, self);
  cg_source_view_go_to (self, self->line);
  return G_SOURCE_REMOVE;
}

void
cg_source_view_show (CgSourceView *self, CgSourceListing *listing, guint section,
                     CgAnnotations *annotations)
{
  if (listing == self->listing && section == self->section && annotations == self->annotations)
    return;
  self->is_updating = TRUE;
  if (self->text == NULL)
    g_hash_table_foreach (self->asides, toggle_room, self);
  stop_writing (self);
  cg_source_listing_ref (listing);
  cg_annotations_ref (annotations);
  clear_listing (self);
  self->listing = listing;
  self->section = section;
  self->annotations = annotations;
  gtk_text_view_set_left_margin (GTK_TEXT_VIEW (self), cg_margin_get_width (GTK_WIDGET (self)));
  show_text (self);
  list_asides (self);
  if (self->text == NULL)
    g_hash_table_foreach (self->asides, toggle_room, self);
  /* After painting, but before GTK measures the lines that are out of sight. */
  else if (write_piece (self))
    self->writing_source =
        g_idle_add_full (GTK_TEXT_VIEW_PRIORITY_VALIDATE - 1, write_piece, self, NULL);
  on_cursor_moved (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  self->is_updating = FALSE;
}

guint32
cg_source_view_get_line (CgSourceView *self)
{
  return self->line;
}

/* GTK's own scrolling is animated, and stops short when it measures lines on the way. */
static gboolean
follow_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CgSourceView *self = CG_SOURCE_VIEW (widget);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  GtkTextIter iter;
  int y;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &iter, &y, NULL);
  gtk_adjustment_set_value (adjustment,
                            y - CURSOR_PLACE * gtk_adjustment_get_page_size (adjustment));
  return --self->n_frames_to_follow > 0;
}

void
cg_source_view_go_to (CgSourceView *self, guint32 number)
{
  GtkTextIter iter;

  self->line = number;
  if (self->text != NULL)
    return;
  find_line (self, number, &iter);
  self->is_updating = TRUE;
  gtk_text_buffer_place_cursor (get_buffer (self), &iter);
  on_cursor_moved (self);
  self->is_updating = FALSE;
  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self),
                                gtk_text_buffer_get_insert (get_buffer (self)), 0, TRUE, 1,
                                CURSOR_PLACE);
  if (self->n_frames_to_follow == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), follow_cursor, NULL, NULL);
  self->n_frames_to_follow = N_FRAMES_TO_FOLLOW;
}

graphene_point_t
cg_source_view_locate (CgSourceView *self, guint32 number, guint row)
{
  GtkTextIter iter;
  GdkRectangle place;

  find_line (self, number, &iter);
  place = locate_asides (self, iter);
  gtk_text_view_buffer_to_window_coords (
      GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, place.x + place.height,
      place.y + (int) row * place.height - place.height / 2, &place.x, &place.y);
  return GRAPHENE_POINT_INIT ((float) place.x, (float) place.y);
}

static void
follow_theme (CgSourceView *self)
{
  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (get_buffer (self)),
                                      gtk_source_style_scheme_manager_get_scheme (
                                          gtk_source_style_scheme_manager_get_default (),
                                          cg_get_theme ()->dark ? "Adwaita-dark" : "Adwaita"));
}

static void
cg_source_view_constructed (GObject *object)
{
  CgSourceView *self = CG_SOURCE_VIEW (object);

  G_OBJECT_CLASS (cg_source_view_parent_class)->constructed (object);
  g_object_set (get_buffer (self), "enable-undo", FALSE, "highlight-matching-brackets", FALSE,
                NULL);
  g_signal_connect_object (get_buffer (self), "notify::cursor-position",
                           G_CALLBACK (on_cursor_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_theme), self, G_CONNECT_SWAPPED);
  follow_theme (self);
}

static void
cg_source_view_dispose (GObject *object)
{
  stop_writing (CG_SOURCE_VIEW (object));
  G_OBJECT_CLASS (cg_source_view_parent_class)->dispose (object);
}

static void
cg_source_view_finalize (GObject *object)
{
  CgSourceView *self = CG_SOURCE_VIEW (object);

  clear_listing (self);
  g_hash_table_unref (self->asides);
  cg_vector_clear (&self->bare_lines);
  G_OBJECT_CLASS (cg_source_view_parent_class)->finalize (object);
}

static void
cg_source_view_class_init (CgSourceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = cg_source_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = cg_source_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = cg_source_view_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = cg_source_view_query_tooltip;
  GTK_WIDGET_CLASS (klass)->snapshot = cg_source_view_snapshot;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = cg_source_view_snapshot_layer;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Return, 0, follow_first, NULL);
  line_picked_signal = g_signal_new ("line-picked", CG_TYPE_SOURCE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
cg_source_view_init (CgSourceView *self)
{
  GtkGesture *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase",
                                    GTK_PHASE_CAPTURE, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->asides = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}
