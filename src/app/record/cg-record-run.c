#include "app/record/cg-record-run.h"

#include "app/record/cg-recordings.h"
#include "run/cg-take.h"

#define RELAY_MILLISECONDS 100
/* For one relay. A program that writes faster loses its older output, and never has to wait. */
#define MAX_PENDING_BYTES 16384

struct _CgRecordRun
{
  GObject parent_instance;

  CgPlan *plan;
  CgControl control; /* owns its cancellable */
  GApplication *application;
  guint relay_source;
  int is_reading; /* atomic */

  GMutex lock;
  GString *pending; /* output; under the lock */

  /* Set by the thread */
  GFile *file;
  char *message;
};

static guint output_signal, ended_signal;

G_DEFINE_FINAL_TYPE (CgRecordRun, cg_record_run, G_TYPE_OBJECT)

static void
on_output (const char *bytes, gsize length, gpointer data)
{
  CgRecordRun *self = data;

  g_mutex_lock (&self->lock);
  g_string_append_len (self->pending, bytes, (gssize) length);
  if (self->pending->len > MAX_PENDING_BYTES)
    g_string_prepend (
        g_string_erase (self->pending, 0, (gssize) (self->pending->len - MAX_PENDING_BYTES)),
        "\n[…]\n");
  g_mutex_unlock (&self->lock);
}

/* Leaves the start of a character whose end is yet to come. */
static char *
take_pending (CgRecordRun *self)
{
  GString *pending = self->pending;
  const char *last;
  gssize length;
  char *text;

  g_mutex_lock (&self->lock);
  length = (gssize) pending->len;
  last = g_utf8_find_prev_char (pending->str, pending->str + length);
  if (last != NULL && *last != '\0'
      && g_utf8_get_char_validated (last, pending->str + length - last) == (gunichar) -2)
    length = last - pending->str;
  text = g_utf8_make_valid (pending->str, length);
  g_string_erase (pending, 0, length);
  g_mutex_unlock (&self->lock);
  return text;
}

static gboolean
relay (gpointer self)
{
  g_autofree char *text = take_pending (self);
  g_autoptr (GRegex) colours = g_regex_new ("\033\\[[0-9;?]*[A-Za-z]", 0, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (colours, text, -1, 0, "", 0, NULL);

  g_signal_emit (self, output_signal, 0, plain);
  return G_SOURCE_CONTINUE;
}

static void
record (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  CgRecordRun *self = object;
  g_autoptr (GError) error = NULL;
  g_autoptr (CgTake) take = cg_take_record (self->plan, &self->control, &error);
  g_autoptr (GFile) file = take != NULL ? cg_recordings_make_file (take->recipe, &error) : NULL;
  g_autoptr (GString) message = g_string_new (NULL);

  g_atomic_int_set (&self->is_reading, TRUE);
  if (file != NULL && cg_take_save (take, file, cancellable, &error))
    self->file = g_steal_pointer (&file);
  /* The first remark on a stopped run says only that. */
  for (guint i = take != NULL && take->was_stopped ? 1 : 0; take != NULL && i < take->remarks->len;
       i++)
    g_string_append_printf (message, "%s ", (const char *) take->remarks->pdata[i]);
  if (error != NULL)
    g_string_append (message, error->message);
  if (message->len > 0)
    self->message = g_strchomp (g_utf8_make_valid (message->str, -1));
  g_clear_pointer (&take, cg_take_free);
  g_task_return_boolean (task, TRUE);
}

static void
on_ended (GObject *object, GAsyncResult *result, gpointer data)
{
  CgRecordRun *self = CG_RECORD_RUN (object);

  g_clear_handle_id (&self->relay_source, g_source_remove);
  if (!g_cancellable_is_cancelled (self->control.cancellable))
    {
      relay (self);
      g_signal_emit (self, ended_signal, 0);
    }
  g_application_release (self->application);
  g_clear_object (&self->application);
}

CgRecordRun *
cg_record_run_start (CgPlan *plan)
{
  CgRecordRun *self = g_object_new (CG_TYPE_RECORD_RUN, NULL);
  g_autoptr (GTask) task = g_task_new (self, self->control.cancellable, on_ended, NULL);

  self->plan = plan;
  self->application = g_object_ref (g_application_get_default ());
  g_application_hold (self->application);
  self->relay_source = g_timeout_add (RELAY_MILLISECONDS, relay, self);
  g_task_run_in_thread (task, record);
  return self;
}

void
cg_record_run_stop (CgRecordRun *self)
{
  g_atomic_int_set (&self->control.stop, CG_STOP_ASKED);
}

void
cg_record_run_cancel (CgRecordRun *self)
{
  g_clear_handle_id (&self->relay_source, g_source_remove);
  g_cancellable_cancel (self->control.cancellable);
}

const CgRecipe *
cg_record_run_get_recipe (CgRecordRun *self)
{
  return self->plan->recipe;
}

GFile *
cg_record_run_get_file (CgRecordRun *self)
{
  return self->file;
}

const char *
cg_record_run_get_message (CgRecordRun *self)
{
  return self->message;
}

gboolean
cg_record_run_is_reading (CgRecordRun *self)
{
  return g_atomic_int_get (&self->is_reading);
}

static void
cg_record_run_finalize (GObject *object)
{
  CgRecordRun *self = CG_RECORD_RUN (object);

  cg_plan_free (self->plan);
  g_object_unref (self->control.cancellable);
  g_mutex_clear (&self->lock);
  g_string_free (self->pending, TRUE);
  g_clear_object (&self->file);
  g_free (self->message);
  G_OBJECT_CLASS (cg_record_run_parent_class)->finalize (object);
}

static void
cg_record_run_class_init (CgRecordRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_record_run_finalize;
  output_signal = g_signal_new ("output", CG_TYPE_RECORD_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  ended_signal = g_signal_new ("ended", CG_TYPE_RECORD_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
cg_record_run_init (CgRecordRun *self)
{
  self->control =
      (CgControl){ .cancellable = g_cancellable_new (), .on_output = on_output, .data = self };
  self->pending = g_string_new (NULL);
  g_mutex_init (&self->lock);
}
