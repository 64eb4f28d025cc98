/* The options that several commands share, and which command uses which. */
#include "cli/cg-command.h"
#include "cli/cg-help.h"

#include <glib/gi18n.h>

typedef enum
{
  REPORT = 1 << 0,
  ANNOTATE = 1 << 1,
  COMPARE = 1 << 2,
  CONVERT = 1 << 3,
  EXPORT = 1 << 4,
  ALL = (1 << 5) - 1, /* that show one view of a profile */
  SERIES = 1 << 5,
} Users;

static const struct
{
  const char *name;
  Users user;
  const char *operands;
  const char *examples;
} commands[] = {
  { "report", REPORT, N_ ("FILE…"), "run.callgaze\n--my-code --tree bottom-up perf.data" },
  { "annotate", ANNOTATE, N_ ("FILE…"), "--function parse run.callgaze" },
  { "compare", COMPARE, N_ ("OLD NEW"),
    "--fail-above 2 old.callgrind new.callgrind\n"
    "--runs --shares --fail-function-above 1 before/ after/\n"
    "--from 2.1 --to 2.6 --base-rest server.cpuprofile" },
  { "convert", CONVERT, N_ ("FILE…"), "--with-sources perf.data -o run.callgaze" },
  { "export", EXPORT, N_ ("FILE…"),
    "--view flame run.callgaze -o flame.svg\nrun.callgaze -o report.html" },
  { "series", SERIES, N_ ("VALUE=FILE…"), "1000=small.out 2000=medium.out 4000=large.out" },
};

typedef struct
{
  const char *name;
  char letter;
  Users users;
  /* Texts are taken as file names are: as bytes, which works in any locale. */
  GOptionArg type;
  glong offset;
  const char *help;
  const char *argument;
} Option;

#define FLAG(field) G_OPTION_ARG_NONE, G_STRUCT_OFFSET (CgCommand, field)
#define TEXT(field) G_OPTION_ARG_FILENAME, G_STRUCT_OFFSET (CgCommand, field)
#define TEXTS(field) G_OPTION_ARG_FILENAME_ARRAY, G_STRUCT_OFFSET (CgCommand, field)

static const Option choice_options[] = {
  { "event", 'e', ALL | SERIES, TEXT (event), N_ ("Show this event instead of the first"),
    N_ ("NAME") },
  { "part", 'p', ALL, TEXTS (parts), N_ ("Count only these parts, from 1: 3, 20-24 or 1,5"), "N" },
  { "from", 0, ALL | SERIES, TEXT (from), N_ ("Count only what happened from this time on"),
    N_ ("SECONDS") },
  { "to", 0, ALL | SERIES, TEXT (to), N_ ("Count only what happened before this time"),
    N_ ("SECONDS") },
  { "saved-view", 0, ALL, TEXT (saved_view), N_ ("Start from a document’s saved view"),
    N_ ("NAME") },
  { "function", 0, ALL & ~COMPARE, TEXT (function),
    N_ ("Annotate this function, or start the graph or tree at it"), N_ ("NAME[@FILE]") },
  { "search", 0, (ALL & ~ANNOTATE) | SERIES, TEXT (search),
    N_ ("List or highlight only the functions that match"), N_ ("WORDS") },
  { 0 },
};

static const Option filter_options[] = {
  { "my-code", 0, ALL | SERIES, FLAG (switches[CG_FILTER_MY_CODE]),
    N_ ("Count all that is not your own code as part of its callers"), NULL },
  { "mine", 0, ALL | SERIES, TEXTS (mine),
    N_ ("Take this namespace, folder or library for your own"), N_ ("PREFIX") },
  { "not-mine", 0, ALL | SERIES, TEXTS (not_mine),
    N_ ("Take this namespace, folder or library for someone else’s"), N_ ("PREFIX") },
  { "focus", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_FOCUS]),
    N_ ("Keep only what runs under this function"), N_ ("NAME[@FILE]") },
  { "fold", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_FOLD]),
    N_ ("Count this function as part of its callers"), N_ ("NAME[@FILE]") },
  { "fold-library", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_FOLD_LIBRARY]),
    N_ ("Fold every function of this library"), N_ ("FILE") },
  { "only-library", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_ONLY_LIBRARY]),
    N_ ("Fold every function outside this library"), N_ ("FILE") },
  { "fold-pattern", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_FOLD_PATTERN]),
    N_ ("Fold every function that matches, as in “std::*”"), N_ ("PATTERN") },
  { "hide-pattern", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_HIDE_PATTERN]),
    N_ ("Leave out what matches, and all that runs under it"), N_ ("PATTERN") },
  { "label", 0, ALL | SERIES, TEXTS (filters[CG_FILTER_LABEL]),
    N_ ("Count only the samples with this pprof label"), N_ ("KEY=VALUE") },
  { "split-details", 0, ALL | SERIES, FLAG (switches[CG_FILTER_SPLIT_DETAILS]),
    N_ ("Give each header and template of a clang trace a row"), NULL },
  { "fold-inlined", 0, ALL | SERIES, FLAG (switches[CG_FILTER_FOLD_INLINED]),
    N_ ("Count inlined code as part of the function that holds it"), NULL },
  { "collapse-recursion", 0, ALL | SERIES, FLAG (switches[CG_FILTER_COLLAPSE_RECURSION]),
    N_ ("Count recursive calls as part of the first"), NULL },
  { "as-written", 0, ALL | SERIES, FLAG (as_written), N_ ("Keep Callgrind’s f'2 and f'g apart"),
    NULL },
  { 0 },
};

static const Option base_options[] = {
  { "base", 0, ALL, TEXT (base), N_ ("Compare with this earlier profile"), N_ ("FILE") },
  { "base-part", 0, ALL, TEXTS (base_parts),
    N_ ("Compare with these parts, of the base or else of the profile itself"), "N" },
  { "base-rest", 0, ALL, FLAG (base_is_rest), N_ ("Compare the range with the rest of the run"),
    NULL },
  { "base-from", 0, ALL, TEXT (base_from), N_ ("Compare with the range that starts here"),
    N_ ("SECONDS") },
  { "base-to", 0, ALL, TEXT (base_to), N_ ("Compare with the range that ends here"),
    N_ ("SECONDS") },
  { "shares", 0, ALL, FLAG (by_share), N_ ("Compare shares of the totals"), NULL },
  { "inclusive", 0, ALL & ~ANNOTATE, FLAG (lists_inclusive),
    N_ ("List a comparison by inclusive cost"), NULL },
  { 0 },
};

static const Option file_options[] = {
  { "define", 0, ALL | SERIES, TEXTS (definitions), N_ ("Add a derived event; may be repeated"),
    N_ ("NAME=FORMULA") },
  { "runs", 0, ALL, FLAG (as_runs), N_ ("Take each file for one run, and give their means"), NULL },
  { "binary", 0, ALL | SERIES, TEXTS (binaries),
    N_ ("Look here for the programs whose addresses need names"), N_ ("PATH") },
  { "debuginfod", 0, ALL | SERIES, FLAG (may_download),
    N_ ("Download missing symbols from the servers in DEBUGINFOD_URLS"), NULL },
  { "map-path", 0, ANNOTATE | CONVERT | EXPORT, TEXTS (mappings),
    N_ ("Look for the files that were recorded under OLD in NEW"), N_ ("OLD=NEW") },
  { 0 },
};

static const struct
{
  const char *heading;
  const Option *options;
  gboolean chooses_figures;
} groups[] = {
  { N_ ("What to count:"), choice_options, TRUE },
  { N_ ("Filters (to fold a function is to count it as part of its callers):"), filter_options,
    TRUE },
  { N_ ("Comparing:"), base_options, TRUE },
  { N_ ("Reading the files:"), file_options, FALSE },
};

static void
add_options (CgCommand *self, CgHelp *help, const char *heading, const Option *options, Users user)
{
  g_autoptr (GArray) entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (const Option *option = options; option->name != NULL; option++)
    {
      const GOptionEntry entry = { option->name,
                                   option->letter,
                                   option->users & user ? 0 : G_OPTION_FLAG_HIDDEN,
                                   option->type,
                                   G_STRUCT_MEMBER_P (self, option->offset),
                                   option->help,
                                   option->argument };

      g_array_append_val (entries, entry);
    }
  cg_help_add_group (help, heading, (const GOptionEntry *) (gpointer) entries->data);
}

/* Warns of those that the command does not use. Returns how many were given. */
static guint
review_options (const CgCommand *self, const Option *options, const char *command, Users user)
{
  g_autofree char *when = g_strdup_printf (_ ("on “%s”"), command);
  guint n_given = 0;

  for (const Option *option = options; option->name != NULL; option++)
    {
      g_autofree char *spelling = g_strconcat ("--", option->name, NULL);
      const gboolean is_given = option->type == G_OPTION_ARG_NONE
                                    ? G_STRUCT_MEMBER (gboolean, self, option->offset)
                                    : G_STRUCT_MEMBER (gpointer, self, option->offset) != NULL;

      cg_command_warn_idle (is_given && !(option->users & user), spelling, when);
      n_given += is_given ? 1 : 0;
    }
  return n_given;
}

static gsize
find_command (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      return i;
  g_assert_not_reached ();
}

gboolean
cg_command_parse (CgCommand *self, int argc, char **argv, const char *summary,
                  const GOptionEntry *entries, GError **error)
{
  const gsize row = find_command (argv[0]);
  const Users user = commands[row].user;
  const GOptionEntry files[] = {
    { G_OPTION_REMAINING, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL,
      NULL },
    G_OPTION_ENTRY_NULL,
  };
  const char *remark =
      user == SERIES
          ? _ ("A folder gives its value to each file in it.")
          : _ ("Several files, or a folder of them, are added up as the parts of one profile.\n"
               "With --runs, each is one run instead. “-” is standard input.");
  g_autoptr (CgHelp) help = cg_help_new (_ (commands[row].operands), summary);

  cg_help_add_group (help, _ ("This command:"), entries);
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    add_options (self, help, _ (groups[i].heading), groups[i].options, user);
  cg_help_add_group (help, "", files);
  if (!g_option_context_parse (cg_help_finish (help, remark, commands[row].examples), &argc, &argv,
                               error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    {
      const guint n_given = review_options (self, groups[i].options, commands[row].name, user);

      self->n_choices += groups[i].chooses_figures ? n_given : 0;
    }
  for (char **mapping = self->mappings; mapping != NULL && *mapping != NULL; mapping++)
    if (strchr (*mapping, '=') == NULL)
      return cg_command_fail (error, _ ("--map-path takes OLD=NEW"));
  return self->files != NULL || cg_command_fail (error, _ ("No file was given"));
}
