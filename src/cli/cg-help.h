/* A command's options, in groups that --help prints under headings. GOption parses them, but shows
 * its own groups only under --help-all, so the list is laid out here. Main thread only. */
#pragma once

#include <glib.h>

typedef struct _CgHelp CgHelp;

/* @operands follows the options in the line of usage. Both texts are translated already. */
CgHelp *cg_help_new (const char *operands, const char *summary);
void cg_help_free (CgHelp *self);

/* Lists the @entries that are not hidden under the translated @heading, and accepts all of them.
 * Their texts are translated here. */
void cg_help_add_group (CgHelp *self, const char *heading, const GOptionEntry *entries);
/* Ends the help with a translated @remark and with @examples, one command a line. Returns the
 * context to parse with, which @self owns. */
GOptionContext *cg_help_finish (CgHelp *self, const char *remark, const char *examples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgHelp, cg_help_free)
