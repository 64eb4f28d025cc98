/* The one table of commands. Their keys, the list of shortcuts and what Ctrl+K finds all follow
 * from it. Main thread only. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  CG_COMMAND_LOCAL_KEYS = 1 << 0, /* a widget binds them, as an entry needs them for itself */
  CG_COMMAND_UNLISTED = 1 << 1,   /* Ctrl+K does not offer it */
} CgCommandFlags;

typedef struct
{
  const char *title;  /* to be translated */
  const char *action; /* a detailed name; NULL where a widget only handles the keys */
  const char *keys[3];
  CgCommandFlags flags;
} CgCommand;

typedef struct
{
  const char *title;         /* to be translated */
  const CgCommand *commands; /* up to one without a title */
} CgCommandGroup;

/* Up to one without a title. */
extern const CgCommandGroup cg_command_groups[];

/* Binds the keys, and adds the actions "about" and "shortcuts". */
void cg_commands_set_up (GtkApplication *application);
/* Returns a label that shows the command's first keys, or NULL if it has none. */
GtkWidget *cg_command_make_keys (const CgCommand *self);
