#include "app/files/cg-edit-keeper.h"

struct _CgEditKeeper
{
  GObject parent_instance;

  int n_waiting; /* orders; atomic */

  /* For the writer's thread */
  CgRecovery *record; /* may be NULL */
  GPtrArray *absorbed;
  gboolean has_failed;
};

typedef struct
{
  CgEditKeeper *keeper;
  CgUnsaved unsaved;   /* without files, the record is deleted */
  CgRecovery *earlier; /* in place of either; may be NULL */
  char *failure;
} Order;

/* One thread, so that a write never overtakes the deletion that follows it. */
static GThreadPool *writer;
static guint failed_signal;

G_DEFINE_FINAL_TYPE (CgEditKeeper, cg_edit_keeper, G_TYPE_OBJECT)

static void
free_order (gpointer data)
{
  g_autofree Order *order = data;

  g_object_unref (order->keeper);
  cg_unsaved_clear (&order->unsaved);
  g_free (order->failure);
}

static gboolean
tell_failure (gpointer data)
{
  const Order *order = data;

  g_signal_emit (order->keeper, failed_signal, 0, order->failure);
  return G_SOURCE_REMOVE;
}

static gboolean
update_record (CgEditKeeper *self, const CgUnsaved *unsaved, GError **error)
{
  if (unsaved->files == NULL)
    g_clear_pointer (&self->record, cg_recovery_discard);
  else
    {
      if (self->record == NULL)
        self->record = cg_recovery_new ();
      if (!cg_recovery_write (self->record, unsaved, error))
        return FALSE;
    }
  while (self->absorbed->len > 0)
    cg_recovery_discard (g_ptr_array_steal_index (self->absorbed, 0));
  return TRUE;
}

static void
carry_out (gpointer data, gpointer unused)
{
  Order *order = data;
  CgEditKeeper *self = order->keeper;
  g_autoptr (GError) error = NULL;

  if (order->earlier != NULL)
    g_ptr_array_add (self->absorbed, order->earlier);
  /* While someone types, only the latest order matters. */
  else if (g_atomic_int_dec_and_test (&self->n_waiting))
    {
      if (!update_record (self, &order->unsaved, &error) && !self->has_failed)
        order->failure = g_utf8_make_valid (error->message, -1);
      if (order->unsaved.files != NULL)
        self->has_failed = error != NULL;
    }
  if (order->failure != NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT, tell_failure, order, free_order);
  else
    free_order (order);
}

static void
enqueue (CgEditKeeper *self, Order order)
{
  if (writer == NULL)
    writer = g_thread_pool_new (carry_out, NULL, 1, FALSE, NULL);
  order.keeper = g_object_ref (self);
  if (order.earlier == NULL)
    g_atomic_int_inc (&self->n_waiting);
  g_thread_pool_push (writer, g_memdup2 (&order, sizeof order), NULL);
}

void
cg_edit_keeper_write (CgEditKeeper *self, const CgUnsaved *unsaved)
{
  enqueue (self, (Order){ .unsaved = *unsaved });
}

void
cg_edit_keeper_forget (CgEditKeeper *self)
{
  enqueue (self, (Order){ 0 });
}

void
cg_edit_keeper_absorb (CgEditKeeper *self, CgRecovery *earlier)
{
  enqueue (self, (Order){ .earlier = earlier });
}

void
cg_edit_keepers_flush (void)
{
  if (writer != NULL)
    g_thread_pool_free (g_steal_pointer (&writer), FALSE, TRUE);
}

static void
cg_edit_keeper_finalize (GObject *object)
{
  CgEditKeeper *self = CG_EDIT_KEEPER (object);

  g_clear_pointer (&self->record, cg_recovery_release);
  g_ptr_array_unref (self->absorbed);
  G_OBJECT_CLASS (cg_edit_keeper_parent_class)->finalize (object);
}

static void
cg_edit_keeper_class_init (CgEditKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_edit_keeper_finalize;
  failed_signal = g_signal_new ("failed", CG_TYPE_EDIT_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cg_edit_keeper_init (CgEditKeeper *self)
{
  self->absorbed = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_recovery_release);
}

CgEditKeeper *
cg_edit_keeper_new (void)
{
  return g_object_new (CG_TYPE_EDIT_KEEPER, NULL);
}
