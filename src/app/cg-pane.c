#include "app/cg-pane.h"

typedef struct
{
  CgSession *session;
  CgChange missed;
} CgPanePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (CgPane, cg_pane, GTK_TYPE_BOX)

static void
on_changed (CgPane *self, CgChange change)
{
  CgPanePrivate *priv = cg_pane_get_instance_private (self);

  change |= priv->missed;
  priv->missed = change;
  if (change == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || cg_session_get_analysis (priv->session) == NULL)
    return;
  priv->missed = 0;
  if (CG_PANE_GET_CLASS (self)->update != NULL)
    CG_PANE_GET_CLASS (self)->update (self, priv->session, change);
}

void
cg_pane_set_session (CgPane *self, CgSession *session)
{
  CgPanePrivate *priv = cg_pane_get_instance_private (self);

  g_return_if_fail (priv->session == NULL);
  priv->session = g_object_ref (session);
  g_signal_connect_object (session, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

CgSession *
cg_pane_find_session (gpointer widget)
{
  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    {
      const CgPanePrivate *priv =
          CG_IS_PANE (widget) ? cg_pane_get_instance_private (widget) : NULL;

      if (priv != NULL && priv->session != NULL)
        return priv->session;
    }
  g_return_val_if_reached (NULL);
}

void
cg_pane_own_job (gpointer pane, CgJob *job)
{
  g_signal_connect_swapped (pane, "unrealize", G_CALLBACK (cg_job_cancel), job);
}

const GPtrArray *
cg_pane_find_notes (gpointer pane, const CgTarget *target, GPtrArray *notes)
{
  const GPtrArray *all = cg_session_get_annotations (cg_pane_find_session (pane))->notes;

  g_ptr_array_set_size (notes, 0);
  for (guint i = 0; i < all->len; i++)
    if (cg_target_equal (((const CgNote *) all->pdata[i])->target, target))
      g_ptr_array_add (notes, all->pdata[i]);
  return notes->len > 0 ? notes : NULL;
}

static void
cg_pane_map (GtkWidget *widget)
{
  CgPane *self = CG_PANE (widget);
  const CgPanePrivate *priv = cg_pane_get_instance_private (self);

  if (priv->session == NULL)
    cg_pane_set_session (self, cg_pane_find_session (widget));
  GTK_WIDGET_CLASS (cg_pane_parent_class)->map (widget);
  on_changed (self, 0);
}

static void
cg_pane_finalize (GObject *object)
{
  CgPanePrivate *priv = cg_pane_get_instance_private (CG_PANE (object));

  g_clear_object (&priv->session);
  G_OBJECT_CLASS (cg_pane_parent_class)->finalize (object);
}

static void
cg_pane_class_init (CgPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = cg_pane_map;
}

static void
cg_pane_init (CgPane *self)
{
  CgPanePrivate *priv = cg_pane_get_instance_private (self);

  priv->missed = CG_CHANGE_ALL;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
