#include "app/cg-file-window.h"

#include "base/cg-text.h"

#define MAX_MESSAGE_CHARS 200
#define TOAST_SECONDS 3
#define PROP_OPEN_FILE 1

typedef struct
{
  CgOpenFile *file;
} CgFileWindowPrivate;

static guint open_files_signal;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (CgFileWindow, cg_file_window, ADW_TYPE_APPLICATION_WINDOW)

CgOpenFile *
cg_file_window_get_open_file (CgFileWindow *self)
{
  const CgFileWindowPrivate *priv = cg_file_window_get_instance_private (self);

  return priv->file;
}

CgSession *
cg_file_window_get_session (CgFileWindow *self)
{
  return cg_open_file_get_session (cg_file_window_get_open_file (self));
}

void
cg_file_window_tell (CgFileWindow *self, char *message)
{
  g_autofree char *text = message;
  g_autofree char *bounded = cg_text_truncate (text, MAX_MESSAGE_CHARS);
  g_autofree char *markup = g_markup_escape_text (bounded, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout (toast, TOAST_SECONDS);
  CG_FILE_WINDOW_GET_CLASS (self)->show_toast (self, toast);
}

void
cg_file_window_open_files (CgFileWindow *self, GFile *const *files, guint n_files)
{
  g_autoptr (GPtrArray) array = g_ptr_array_new ();

  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (array, files[i]);
  g_signal_emit (self, open_files_signal, 0, array);
}

static void
cg_file_window_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  CgFileWindowPrivate *priv = cg_file_window_get_instance_private (CG_FILE_WINDOW (object));

  priv->file = g_value_dup_object (value);
}

static void
cg_file_window_dispose (GObject *object)
{
  CgFileWindowPrivate *priv = cg_file_window_get_instance_private (CG_FILE_WINDOW (object));
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (object));

  /* GTK 4.8 never frees a window's actions, and through them the profile would stay too. */
  for (char **name = actions; *name != NULL; name++)
    g_action_map_remove_action (G_ACTION_MAP (object), *name);
  G_OBJECT_CLASS (cg_file_window_parent_class)->dispose (object);
  g_clear_object (&priv->file);
}

static void
cg_file_window_class_init (CgFileWindowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = cg_file_window_set_property;
  object_class->dispose = cg_file_window_dispose;
  g_object_class_install_property (
      object_class, PROP_OPEN_FILE,
      g_param_spec_object ("open-file", NULL, NULL, CG_TYPE_OPEN_FILE,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  open_files_signal = g_signal_new ("open-files", CG_TYPE_FILE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_PTR_ARRAY);
}

static void
cg_file_window_init (CgFileWindow *self)
{
}
