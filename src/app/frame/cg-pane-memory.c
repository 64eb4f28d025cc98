#include "app/frame/cg-pane-memory.h"

#include "app/cg-settings.h"

#define WIDE_WINDOW 1600

static const char *const keys[CG_N_SIDES] = { "list-shown", "calls-shown" };

gboolean
cg_pane_memory_get (CgSide side, const CgPageKind *page, int window_width)
{
  g_autoptr (GVariant) choices = g_settings_get_value (cg_get_settings (), keys[side]);
  const CgPaneDefault usual = side == CG_SIDE_LIST ? page->list : page->calls;
  gboolean is_shown =
      usual == CG_PANE_SHOWN || (usual == CG_PANE_IF_WIDE && window_width >= WIDE_WINDOW);

  g_variant_lookup (choices, page->name, "b", &is_shown);
  return is_shown && page->is_about_selection;
}

void
cg_pane_memory_set (CgSide side, const CgPageKind *page, gboolean is_shown)
{
  g_autoptr (GVariant) old = g_settings_get_value (cg_get_settings (), keys[side]);
  GVariantBuilder choices;
  GVariantIter iter;
  const char *name;
  gboolean was_shown;

  g_variant_builder_init (&choices, G_VARIANT_TYPE ("a{sb}"));
  g_variant_iter_init (&iter, old);
  while (g_variant_iter_next (&iter, "{&sb}", &name, &was_shown))
    if (!g_str_equal (name, page->name))
      g_variant_builder_add (&choices, "{sb}", name, was_shown);
  g_variant_builder_add (&choices, "{sb}", page->name, is_shown);
  g_settings_set_value (cg_get_settings (), keys[side], g_variant_builder_end (&choices));
}
