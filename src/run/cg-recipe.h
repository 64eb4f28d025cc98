/* What a user asks to have recorded. A plain value that any thread may use. One that comes from a
 * file is somebody else's text: it must be shown to the user before it runs. */
#pragma once

#include "analysis/cg-analysis.h"
#include "formats/cg-document.h"

/* It owns its fields, which are bytes. */
typedef struct
{
  GStrv command;     /* at least one word */
  char *folder;      /* to run in; absolute */
  GStrv environment; /* NAME=VALUE, on top of Callgaze's own; may be empty */
  char *profiler;    /* its name; NULL to choose it from the command */
  int pid;           /* of a process that already runs that command; 0 to start one */
} CgRecipe;

/* All but @command may be NULL. The folder is then the current one. */
CgRecipe *cg_recipe_new (const char *const *command, const char *folder,
                         const char *const *environment, const char *profiler);
CgRecipe *cg_recipe_copy (const CgRecipe *self);
void cg_recipe_free (CgRecipe *self);

/* These leave out the pid, which means nothing later. Text that is no recipe gives NULL. */
char *cg_recipe_to_json (const CgRecipe *self);
CgRecipe *cg_recipe_new_from_json (const char *text);

/* Has a newly read profile's document keep the recipe. Only before @document is shared. */
void cg_recipe_store (const CgRecipe *self, CgDocument *document);
/* Returns the recipe that @document keeps, or else one for the command that its profile names, or
 * NULL. */
CgRecipe *cg_recipe_new_from_document (const CgDocument *document, const CgAnalysis *analysis);

/* Returns the words as one line of UTF-8, quoted where a shell would need it. Characters that
 * would hide or reorder others are spelt out. */
char *cg_words_to_text (const char *const *words);
/* Splits at spaces outside quotes, and expands nothing. Blank text has no words. */
GStrv cg_words_from_text (const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgRecipe, cg_recipe_free)
