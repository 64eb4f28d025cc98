#include "render/time/cg-name-labels.h"

#include "model/cg-names.h"

#define FONT_SIZE 11
#define MAX_CHARS 80
#define MAX_LABELS 20000

typedef struct
{
  PangoLayout *whole; /* NULL until a box is nearly wide enough */
  PangoLayout *last;  /* its last component */
  double least_width; /* of the whole name */
} Label;

struct _CgNameLabels
{
  const CgCallGraph *graph;
  GHashTable *labels;
  PangoContext *context;
  PangoLayout *ellipsis;
  double baseline; /* below the middle of a line */
};

static void
free_label (gpointer data)
{
  g_autofree Label *label = data;

  g_clear_object (&label->whole);
  g_clear_object (&label->last);
}

CgNameLabels *
cg_name_labels_new (const CgCallGraph *graph)
{
  CgNameLabels *self = g_new0 (CgNameLabels, 1);

  self->graph = graph;
  self->labels = g_hash_table_new_full (NULL, NULL, NULL, free_label);
  return self;
}

void
cg_name_labels_free (CgNameLabels *self)
{
  g_hash_table_unref (self->labels);
  g_clear_object (&self->ellipsis);
  g_clear_object (&self->context);
  g_free (self);
}

static PangoLayout *
shape (const CgNameLabels *self, const char *text)
{
  PangoLayout *layout = pango_layout_new (self->context);

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static void
choose_font (CgNameLabels *self, const CgPainter *painter)
{
  PangoFontDescription *font = pango_font_description_copy (painter->font);
  int height;

  pango_font_description_set_absolute_size (font, FONT_SIZE * PANGO_SCALE);
  pango_font_description_set_weight (font, PANGO_WEIGHT_NORMAL);
  self->context = g_object_ref (pango_layout_get_context (painter->layout));
  pango_context_set_font_description (self->context, font);
  pango_font_description_free (font);
  self->ellipsis = shape (self, "…");
  pango_layout_get_size (self->ellipsis, NULL, &height);
  self->baseline = pango_units_to_double (pango_layout_get_baseline (self->ellipsis) - height / 2);
}

static int
get_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_size (layout, &width, NULL);
  return width;
}

static char *
dup_name (const CgNameLabels *self, CgId node)
{
  g_autofree char *name = cg_call_graph_dup_name (self->graph, node);

  return cg_text_brief_name (name, MAX_CHARS);
}

static Label *
make_label (const CgNameLabels *self, CgId node)
{
  Label *label = g_new0 (Label, 1);
  g_autofree char *name = dup_name (self, node);
  const char *last = name + cg_text_get_class_length (name);

  last += last > name ? strspn (last, ":.->#") : 0;
  if (last == name || (!g_ascii_isalpha (*last) && *last != '_'))
    last = name;
  label->last = shape (self, last);
  label->least_width = last > name ? cg_text_guess_width (name, CG_TEXT_SMALL) * 0.7 : G_MAXDOUBLE;
  return label;
}

static PangoLayout *
find_layout (CgNameLabels *self, CgId node, double width)
{
  Label *label = g_hash_table_lookup (self->labels, GUINT_TO_POINTER (node));

  if (label == NULL)
    {
      if (g_hash_table_size (self->labels) == MAX_LABELS)
        g_hash_table_remove_all (self->labels);
      label = make_label (self, node);
      g_hash_table_insert (self->labels, GUINT_TO_POINTER (node), label);
    }
  if (label->whole == NULL && width >= label->least_width)
    {
      g_autofree char *name = dup_name (self, node);

      label->whole = shape (self, name);
    }
  return label->whole != NULL && pango_units_to_double (get_width (label->whole)) <= width
             ? label->whole
             : label->last;
}

/* Draws the glyphs that fit into @room, and returns their width. Both are in Pango's units. */
static int
draw_glyphs (cairo_t *cr, PangoLayout *layout, CgPoint origin, int room)
{
  int x = 0;

  for (const GSList *runs = pango_layout_get_line_readonly (layout, 0)->runs; runs != NULL;
       runs = runs->next)
    {
      const PangoGlyphItem *run = runs->data;
      PangoGlyphString fitting = *run->glyphs;

      cairo_move_to (cr, origin.x + pango_units_to_double (x), origin.y);
      for (fitting.num_glyphs = 0;
           fitting.num_glyphs < run->glyphs->num_glyphs
           && x + fitting.glyphs[fitting.num_glyphs].geometry.width <= room;)
        x += fitting.glyphs[fitting.num_glyphs++].geometry.width;
      pango_cairo_show_glyph_string (cr, run->item->analysis.font, &fitting);
      if (fitting.num_glyphs < run->glyphs->num_glyphs)
        break;
    }
  cairo_new_path (cr);
  return x;
}

void
cg_name_labels_draw (CgNameLabels *self, const CgPainter *painter, CgId node, CgRect box)
{
  const int room = pango_units_from_double (box.width);
  PangoLayout *layout;
  CgPoint origin;

  if (self->context == NULL)
    choose_font (self, painter);
  layout = find_layout (self, node, box.width);
  origin = (CgPoint){ box.x, (int) (box.y + box.height / 2 + self->baseline + 0.5) };
  if (get_width (layout) > room)
    {
      origin.x += pango_units_to_double (
          draw_glyphs (painter->cr, layout, origin, room - get_width (self->ellipsis)));
      layout = self->ellipsis;
    }
  draw_glyphs (painter->cr, layout, origin, G_MAXINT);
}
