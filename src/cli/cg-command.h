/* What the commands of callgaze-cli share: options, loading, output and exit statuses. */
#pragma once

#include "analysis/cg-analysis.h"

typedef enum
{
  CG_EXIT_DONE = 0,
  CG_EXIT_BAD_INPUT = 1,
  CG_EXIT_BAD_USAGE = 2,
} CgExitStatus;

/* Zero-initialise it. It owns its fields. */
typedef struct
{
  /* From the command line */
  GStrv files;
  char *event;
  GStrv parts;
  gboolean as_written;

  /* After cg_command_load() */
  CgProfile *profile;
} CgCommand;

void cg_command_clear (CgCommand *self);

/* Parses the command's own @entries, its files and, if it @shows_figures, the options that choose
 * them. Errors of usage are in the domain G_OPTION_ERROR, here and below. */
gboolean cg_command_parse (CgCommand *self, int argc, char **argv, const char *summary,
                           const GOptionEntry *entries, gboolean shows_figures, GError **error);
/* Loads the files and prints their warnings. */
gboolean cg_command_load (CgCommand *self, GError **error);
/* Puts the options that choose figures into @state, and analyses the profile for it. */
CgAnalysis *cg_command_analyse (const CgCommand *self, CgViewState *state, GError **error);

/* Sets a usage error and returns FALSE. */
gboolean cg_command_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Sets *@choice to the position of @value in @names, unless @value is NULL. */
gboolean cg_command_choose (const char *option, const char *value, const char *const *names,
                            int *choice, GError **error);
/* Writes @text to standard output as it is, whatever the locale, and empties it. */
void cg_command_flush (GString *text);

/* The commands. @argv starts with the command's name. */
gboolean cg_report_main (int argc, char **argv, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgCommand, cg_command_clear)
