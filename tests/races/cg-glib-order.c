/* Tells ThreadSanitizer of the order that GLib gives to threads.
 *
 * GLib locks with futexes of its own, which the sanitizer cannot see, so every hand-over would be
 * reported as a race. The linker sends Callgaze's calls through these wrappers. Each states only
 * the order that the function's documentation promises. */

#include <gio/gio.h>
#include <pthread.h>

void __tsan_acquire (const void *address);
void __tsan_release (const void *address);

#define WRAP(type, name, ...)                                                                      \
  type __real_##name (__VA_ARGS__);                                                                \
  type __wrap_##name (__VA_ARGS__);                                                                \
  type __wrap_##name (__VA_ARGS__)

static gpointer
receive (gpointer result, const void *address)
{
  __tsan_acquire (address);
  return result;
}

WRAP (void, g_mutex_lock, GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

WRAP (void, g_mutex_unlock, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

WRAP (void, g_cond_wait, GCond *condition, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_cond_wait (condition, mutex);
  __tsan_acquire (mutex);
}

WRAP (void, g_async_queue_push, GAsyncQueue *queue, gpointer item)
{
  __tsan_release (queue);
  __real_g_async_queue_push (queue, item);
}

WRAP (void, g_async_queue_push_front, GAsyncQueue *queue, gpointer item)
{
  __tsan_release (queue);
  __real_g_async_queue_push_front (queue, item);
}

WRAP (gpointer, g_async_queue_pop, GAsyncQueue *queue)
{
  return receive (__real_g_async_queue_pop (queue), queue);
}

WRAP (gpointer, g_once_impl, GOnce *once, GThreadFunc function, gpointer argument)
{
  static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  gpointer result;

  /* GLib sets the status out of the sanitizer's sight, so this does it in GLib's stead. */
  pthread_mutex_lock (&mutex);
  if (once->status != G_ONCE_STATUS_READY)
    {
      once->retval = function (argument);
      g_atomic_int_set ((gint *) &once->status, G_ONCE_STATUS_READY);
    }
  result = once->retval;
  pthread_mutex_unlock (&mutex);
  return result;
}

WRAP (gboolean, g_once_init_enter, void *location)
{
  const gboolean is_first = __real_g_once_init_enter (location);

  __tsan_acquire (location);
  return is_first;
}

WRAP (void, g_once_init_leave, void *location, gsize result)
{
  __tsan_release (location);
  __real_g_once_init_leave (location, result);
}

/* Whoever drops the last reference comes after all who dropped theirs. */

static __thread GDestroyNotify clear_box;

static void
clear_last_box (gpointer box)
{
  const GDestroyNotify clear = clear_box;

  __tsan_acquire (box);
  if (clear != NULL)
    clear (box);
}

WRAP (void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear)
{
  __tsan_release (box);
  clear_box = clear;
  __real_g_atomic_rc_box_release_full (box, clear_last_box);
}

WRAP (void, g_object_unref, gpointer object)
{
  __tsan_release (object);
  __tsan_acquire (object);
  __real_g_object_unref (object);
}

/* A class is set up by whichever thread needs it first, and before any instance is made. */

static char classes;

static void
init_class (gpointer klass, gpointer data)
{
  ((GClassInitFunc) g_type_get_qdata (G_TYPE_FROM_CLASS (klass),
                                      g_quark_from_static_string ("init-class"))) (klass, data);
  __tsan_release (&classes);
}

WRAP (GType, g_type_register_static_simple, GType parent, const char *name, guint class_size,
      GClassInitFunc init, guint size, GInstanceInitFunc init_instance, GTypeFlags flags)
{
  const GType type = __real_g_type_register_static_simple (
      parent, name, class_size, G_TYPE_IS_OBJECT (parent) ? init_class : init, size, init_instance,
      flags);

  g_type_set_qdata (type, g_quark_from_static_string ("init-class"), init);
  return type;
}

WRAP (gpointer, g_object_new, GType type, const char *first_property, ...)
{
  gpointer klass = receive (g_type_class_ref (type), &classes);
  va_list properties;
  gpointer object;

  va_start (properties, first_property);
  object = g_object_new_valist (type, first_property, properties);
  va_end (properties);
  g_type_class_unref (klass);
  return object;
}

/* An object's data is under a lock. Its order is kept apart from that of the references. */

static const void *
get_data_lock (const GObject *object)
{
  return &object->qdata;
}

WRAP (void, g_object_set_data_full, GObject *object, const char *key, gpointer data,
      GDestroyNotify free_data)
{
  __tsan_release (get_data_lock (object));
  __tsan_acquire (get_data_lock (object));
  __real_g_object_set_data_full (object, key, data, free_data);
}

WRAP (gboolean, g_object_replace_data, GObject *object, const char *key, gpointer old,
      gpointer data, GDestroyNotify free_data, GDestroyNotify *free_old)
{
  gboolean is_replaced;

  __tsan_release (get_data_lock (object));
  is_replaced = __real_g_object_replace_data (object, key, old, data, free_data, free_old);
  __tsan_acquire (get_data_lock (object));
  return is_replaced;
}

WRAP (gpointer, g_object_get_data, GObject *object, const char *key)
{
  return receive (__real_g_object_get_data (object, key), get_data_lock (object));
}

WRAP (gpointer, g_object_dup_data, GObject *object, const char *key, GDuplicateFunc duplicate,
      gpointer data)
{
  return receive (__real_g_object_dup_data (object, key, duplicate, data), get_data_lock (object));
}

/* Pools. The two orders are apart, so that a pool's workers gain none among themselves. */

typedef struct
{
  GFunc work;
  gpointer data;
  char pushed;
  char finished;
} Pool;

static void
run_in_pool (gpointer item, gpointer data)
{
  Pool *pool = data;

  __tsan_acquire (&pool->pushed);
  pool->work (item, pool->data);
  __tsan_release (&pool->finished);
}

WRAP (GThreadPool *, g_thread_pool_new, GFunc work, gpointer data, int n_threads,
      gboolean is_exclusive, GError **error)
{
  Pool *pool = g_memdup2 (&(Pool){ work, data, 0, 0 }, sizeof (Pool));

  return __real_g_thread_pool_new (run_in_pool, pool, n_threads, is_exclusive, error);
}

WRAP (gboolean, g_thread_pool_push, GThreadPool *threads, gpointer item, GError **error)
{
  __tsan_release (&((Pool *) threads->user_data)->pushed);
  return __real_g_thread_pool_push (threads, item, error);
}

WRAP (void, g_thread_pool_free, GThreadPool *threads, gboolean drops_items, gboolean waits)
{
  Pool *pool = threads->user_data;

  __real_g_thread_pool_free (threads, drops_items, waits);
  if (waits)
    __tsan_acquire (&pool->finished);
}

/* Tasks and idle callbacks */

static void
run_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  __tsan_acquire (task);
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "work")) (task, source, data, cancellable);
}

WRAP (void, g_task_run_in_thread, GTask *task, GTaskThreadFunc work)
{
  g_object_set_data (G_OBJECT (task), "work", work);
  __tsan_release (task);
  __real_g_task_run_in_thread (task, run_task);
}

WRAP (void, g_task_return_pointer, GTask *task, gpointer result, GDestroyNotify free_result)
{
  __tsan_release (task);
  __real_g_task_return_pointer (task, result, free_result);
}

WRAP (void, g_task_return_error, GTask *task, GError *error)
{
  __tsan_release (task);
  __real_g_task_return_error (task, error);
}

WRAP (gpointer, g_task_propagate_pointer, GTask *task, GError **error)
{
  return receive (__real_g_task_propagate_pointer (task, error), task);
}

typedef struct
{
  GSourceFunc run;
  gpointer data;
  GDestroyNotify free_data;
} Idle;

static gboolean
run_idle (gpointer data)
{
  const Idle *idle = receive (data, data);

  return idle->run (idle->data);
}

static void
free_idle (gpointer data)
{
  g_autofree Idle *idle = receive (data, data);

  if (idle->free_data != NULL)
    idle->free_data (idle->data);
}

WRAP (guint, g_idle_add_full, int priority, GSourceFunc run, gpointer data,
      GDestroyNotify free_data)
{
  Idle *idle = g_memdup2 (&(Idle){ run, data, free_data }, sizeof (Idle));

  __tsan_release (idle);
  return __real_g_idle_add_full (priority, run_idle, idle, free_idle);
}
