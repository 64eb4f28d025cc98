/* Tells the files that people try to open and Callgaze does not read, so that each is refused by
 * its name and with what to do next, and never read as something that it resembles. */
#pragma once

#include <glib.h>

/* Sets CG_ERROR_UNKNOWN_FORMAT and returns TRUE if @head is the start of such a file. */
gboolean cg_foreign_refuse (const char *head, gsize length, GError **error);
