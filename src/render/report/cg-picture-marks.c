#include "render/report/cg-picture-marks.h"

#include "model/cg-names.h"
#include "present/cg-entry-text.h"
#include "render/report/cg-html.h"

#include <math.h>

/* Nobody can point at less, and the page would grow without bound. */
#define MIN_WIDTH 3.0
#define MAX_NAME_CHARS 120

/* Takes ownership of @tooltip, whose first line is the name. It may be NULL. */
static void
add_mark (GString *svg, CgRect box, char *tooltip, gboolean is_named)
{
  g_autofree char *whole_name =
      tooltip != NULL ? g_strndup (tooltip, strcspn (tooltip, "\n")) : NULL;
  const long width = lround (box.width), height = lround (box.height);

  if (tooltip == NULL)
    return;
  g_string_append (svg, "\n<g>");
  cg_html_take (svg, "title", tooltip);
  /* An inner picture cuts the name off at the box's edge. */
  g_string_append_printf (svg,
                          "<svg x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\">"
                          "<rect width=\"%ld\" height=\"%ld\"/>",
                          lround (box.x), lround (box.y), width, height, width, height);
  if (is_named)
    cg_html_take (svg, "text x=\"4\" y=\"14\"", cg_text_brief_name (whole_name, MAX_NAME_CHARS));
  g_string_append (svg, "</svg></g>");
}

void
cg_picture_mark_graph (GString *svg, const CgGraphScene *scene)
{
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      const CgSceneEdge *edge = &scene->edges.items[i];

      if (edge->source.call != CG_NONE && edge->label_box.width >= MIN_WIDTH)
        {
          const CgEntry entry = cg_entry_for_call (scene->figures, edge->source.call, CG_CALLEES);

          add_mark (svg, edge->label_box, cg_entry_describe (&entry), FALSE);
        }
    }
  for (gsize i = 0; i < scene->nodes.length; i++)
    {
      const CgSceneNode *node = &scene->nodes.items[i];
      const CgEntry entry = cg_entry_for_function (scene->figures, node->source.function);

      add_mark (svg, node->box, cg_entry_describe (&entry), TRUE);
    }
}

void
cg_picture_mark_tiles (GString *svg, const CgTileScene *scene)
{
  for (CgId tile = 0; tile < scene->tiles.length; tile++)
    {
      const CgRect box = scene->tiles.items[tile].box;

      if (MIN (box.width, box.height) >= MIN_WIDTH)
        add_mark (svg, box, cg_tile_scene_describe (scene, tile), TRUE);
    }
}

void
cg_picture_mark_chart (GString *svg, const CgFlameChart *chart)
{
  for (gsize i = 0; i < chart->boxes.length; i++)
    {
      const CgRect box = cg_flame_chart_locate (chart, &chart->boxes.items[i]);

      if (box.width >= MIN_WIDTH)
        add_mark (svg, box, cg_flame_chart_describe (chart, cg_rect_get_centre (box)), TRUE);
    }
}

/* The file holds no text of the user's, so these patterns occur only as markup. */
void
cg_picture_embed (GString *svg, GBytes *file, const char *prefix)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  g_autoptr (GRegex) ids = g_regex_new (" id=\"|url\\(#|href=\"#", G_REGEX_RAW, 0, NULL);
  g_autofree char *replacement = g_strconcat ("\\0", prefix, NULL);
  g_autofree char *element =
      g_regex_replace (ids, strstr (text, "<svg"), -1, 0, replacement, 0, NULL);

  g_string_append (svg, element);
}
