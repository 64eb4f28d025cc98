#include "render/cg-legend.h"

#include <glib/gi18n.h>

#define N_STEPS 5

void
cg_legend_draw (const CgPainter *painter, CgPoint corner)
{
  static const double trends[N_STEPS] = { -1, -0.33, 0, 0.33, 1 };
  const char *const labels[N_STEPS] = { _ ("gone"), _ ("less"), _ ("same"), _ ("more"), _ ("new") };

  for (int i = 0; i < N_STEPS; i++)
    {
      const CgRect box = { corner.x + i * CG_LEGEND_WIDTH / N_STEPS, corner.y,
                           CG_LEGEND_WIDTH / N_STEPS, CG_LEGEND_HEIGHT };

      cg_painter_fill_box (painter, box, 0, cg_theme_tint_trend (painter->theme, trends[i]));
      cg_painter_draw_text (painter, labels[i], box, CG_TEXT_SMALL | CG_TEXT_CENTRED,
                            painter->theme->text);
    }
}
