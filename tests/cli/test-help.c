/* Each command's --help, and what must agree with it: the completion and the manual page. */

#include "support/cg-test.h"

/* The first group of each line that matches. */
static GStrv
list_matches (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 1);

      g_strv_builder_add (builder, word);
    }
  return g_strv_builder_end (builder);
}

static GStrv
list_commands (void)
{
  g_autofree char *help = run_cli (0, "--help");
  GStrv commands = list_matches (help, "^  ([a-z]+) ");

  g_assert_cmpuint (g_strv_length (commands), >=, 6);
  return commands;
}

/* What Tab offers at the end of "callgaze-cli @line", whose words are apart by single spaces. */
static GStrv
complete (const char *line)
{
  static const char script[] =
      ". \"$0\"; read -ra COMP_WORDS <<<\"cli $2\"; [[ $2 == *' ' || ! $2 ]] && COMP_WORDS+=('');"
      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _callgaze \"$1\"; echo -n \"${COMPREPLY[*]}\"";
  g_autofree char *output = run_program (
      0, "bash", "-c", script, cg_test_source ("data/callgaze-cli.bash"), cg_test_get_cli (), line);

  return g_strsplit (output, " ", -1);
}

static void
assert_offers (const char *line, const char *word)
{
  g_auto (GStrv) offers = complete (line);

  if (!g_strv_contains ((const char *const *) offers, word))
    g_error ("“%s” is not completed with %s", line, word);
}

static void
test_every_option (void)
{
  g_auto (GStrv) commands = list_commands ();
  g_autofree char *source = cg_test_read (cg_test_source ("data/callgaze-cli.1"));
  g_autoptr (GString) page = g_string_new (source);

  g_string_replace (page, "\\-", "-", 0);
  for (char **command = commands; *command != NULL; command++)
    {
      g_autofree char *help = run_cli (0, *command, "--help");
      g_autofree char *example = g_strdup_printf ("\n  callgaze-cli %s ", *command);
      g_autofree char *line = g_strconcat (*command, " --", NULL);
      g_auto (GStrv) options = list_matches (help, "^  (?:-., )?(--[a-z-]+)");
      g_auto (GStrv) offers = complete (line);

      assert_contains (help, "Examples:");
      assert_contains (strstr (help, "Examples:"), example);
      assert_offers ("", *command);
      g_assert_cmpstrv (offers, options);
      for (char **option = options; *option != NULL; option++)
        assert_contains (page->str, *option);
    }
}

/* The command lists the values that it takes when it is given another. */
static void
test_values (void)
{
  g_autofree char *refusal = run_cli (2, "record", "--with=?", "-o", "unused", "--", "true");
  g_auto (GStrv) profilers = list_matches (strstr (refusal, "one of"), "[:,] ([a-z]+)");

  g_assert_nonnull (profilers[0]);
  for (char **profiler = profilers; *profiler != NULL; profiler++)
    assert_offers ("record --with ", *profiler);
  assert_offers ("report --tree = b", "bottom-up");
  assert_offers ("export --view =", "flame");
  assert_offers ("record -o out -- bas", "bash");
}

static void
test_only_what_applies (void)
{
  g_autofree char *report = run_cli (0, "report", "--help");
  g_autofree char *series = run_cli (0, "series", "--help");

  assert_contains (strstr (report, "\nComparing:\n"), "--base-rest");
  g_assert_null (strstr (report, "--map-path"));
  g_assert_null (strstr (series, "Comparing:"));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/help/every-option", test_every_option);
  g_test_add_func ("/help/values", test_values);
  g_test_add_func ("/help/only-what-applies", test_only_what_applies);
  return g_test_run ();
}
