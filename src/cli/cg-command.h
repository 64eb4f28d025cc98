/* What the commands of callgaze-cli share: options, loading, output and exit statuses. A command
 * parses, loads, makes a view state and analyses, in that order and on the main thread. */
#pragma once

#include "analysis/cg-analysis.h"
#include "formats/cg-document.h"

typedef enum
{
  CG_EXIT_DONE = 0,
  CG_EXIT_BAD_INPUT = 1,
  CG_EXIT_BAD_USAGE = 2,
  CG_EXIT_THRESHOLD = 3,
} CgExitStatus;

/* Zero-initialise it. It owns its fields. */
typedef struct
{
  /* From the command line */
  GStrv files;
  double *values; /* for a series, that of each file; else NULL */
  char *output;
  GStrv binaries;
  GStrv definitions;
  GStrv mappings;
  char *base;
  gboolean may_download;
  gboolean as_runs;

  guint n_choices; /* how many of the following were given */
  char *saved_view;
  char *event;
  char *function;
  char *search;
  GStrv parts;
  GStrv base_parts;
  gboolean by_share;
  gboolean lists_inclusive;
  char *from;
  char *to;
  char *base_from;
  char *base_to;
  gboolean base_is_rest;
  /* By CgFilterKind: the names or patterns, or whether a kind that takes none is on. */
  GStrv filters[CG_N_FILTER_KINDS];
  gboolean switches[CG_N_FILTER_KINDS];
  GStrv mine;
  GStrv not_mine;
  gboolean as_written;

  /* After cg_command_load() */
  CgDocument *document;
} CgCommand;

void cg_command_clear (CgCommand *self);

/* Parses the command's own @entries, its files and the shared options. Of those it lists only
 * the ones that the command named by `argv[0]` uses, and warns of the others. Errors of usage are
 * in the domain G_OPTION_ERROR, here and below. */
gboolean cg_command_parse (CgCommand *self, int argc, char **argv, const char *summary,
                           const GOptionEntry *entries, GError **error);
/* Loads the files and prints their warnings. If only a document's profile is damaged, it fails and
 * still sets `document`. */
gboolean cg_command_load (CgCommand *self, GError **error);

/* A step of that: adds the kept events, those of --define and the ownership marks to the document.
 */
gboolean cg_command_add_definitions (CgCommand *self, GError **error);
/* Where the sources and binaries of @document are. Its pointers are lent. */
CgOrigin cg_command_get_origin (const CgCommand *self, const CgDocument *document);
/* Reads --from and --to into @range. */
gboolean cg_command_read_range (const CgCommand *self, CgRange *range, GError **error);
/* Returns the view that the options ask for. */
CgViewState *cg_command_dup_state (const CgCommand *self, GError **error);
CgAnalysis *cg_command_analyse (const CgCommand *self, const CgViewState *state, GError **error);
/* @spelling is NAME, or NAME@FILE or NAME@OBJECT with a whole path or its last part. */
CgTarget *cg_command_find_function (const CgCommand *self, const char *spelling, GError **error);

/* Sets *@format to the position of the output's suffix among @suffixes. */
gboolean cg_command_check_output (const CgCommand *self, const char *const *suffixes, int *format,
                                  GError **error);
/* @written is the document that @content is, or NULL. Refuses to replace an input, except that a
 * document may replace the one that it was read from. */
gboolean cg_command_write_output (const CgCommand *self, GBytes *content, const CgDocument *written,
                                  GError **error);

/* Sets a usage error and returns FALSE. */
gboolean cg_command_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Warns that @option has no effect, if it @is_given. @when ends the sentence: "without --tree". */
void cg_command_warn_idle (gboolean is_given, const char *option, const char *when);
/* Sets *@choice to the position of @value in @names, unless @value is NULL. */
gboolean cg_command_choose (const char *option, const char *value, const char *const *names,
                            int *choice, GError **error);
/* Writes @text to standard output as it is, whatever the locale, and empties it. */
void cg_command_flush (GString *text);

/* The commands. @argv starts with the command's name. */
gboolean cg_report_main (int argc, char **argv, GError **error);
gboolean cg_annotate_main (int argc, char **argv, GError **error);
gboolean cg_compare_main (int argc, char **argv, GError **error);
gboolean cg_series_main (int argc, char **argv, GError **error);
gboolean cg_convert_main (int argc, char **argv, GError **error);
gboolean cg_export_main (int argc, char **argv, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgCommand, cg_command_clear)
