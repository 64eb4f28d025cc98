/* Recipes as text and as JSON, where they may be anybody's. */

#include "run/cg-recipe.h"
#include "support/cg-test.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_text (void)
{
  const char *const *words = WORDS ("./a", "b c", "", "it's", "$HOME", "#é");
  g_autofree char *text = cg_words_to_text (words);
  g_autofree char *hidden = cg_words_to_text (WORDS ("a\nb", "\xff", "\xe2\x80\x8b"));
  g_auto (GStrv) again = cg_words_from_text (text, NULL);

  g_assert_cmpstrv (again, words);
  g_assert_cmpstr (hidden, ==, "$'a\\x0ab' $'\\xff' $'\\xe2\\x80\\x8b'");
  g_assert_null (cg_words_from_text ("'open", NULL));
}

static void
test_json (void)
{
  static const char *const faulty[] = { "",
                                        "[]",
                                        "{}",
                                        "{\"recipe\": 1}",
                                        "{\"recipe\": {\"command\": []}}",
                                        "{\"recipe\": {\"command\": \"ls\"}}",
                                        "{\"recipe\": {\"command\": [\"ls\", 1]}}" };
  g_autoptr (CgRecipe) recipe = cg_recipe_new (WORDS ("a", "\xff"), "/b", WORDS ("C=d"), "dhat");
  g_autoptr (CgRecipe) again = NULL;
  g_autofree char *json = NULL;

  recipe->pid = 7;
  again = cg_recipe_new_from_json (json = cg_recipe_to_json (recipe));
  g_assert_cmpstrv (again->command, recipe->command);
  g_assert_cmpstrv (again->environment, recipe->environment);
  g_assert_cmpstr (again->folder, ==, "/b");
  g_assert_cmpstr (again->profiler, ==, "dhat");
  g_assert_cmpint (again->pid, ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (faulty); i++)
    g_assert_null (cg_recipe_new_from_json (faulty[i]));
}

static void
assert_proposal (const char *profile, const char *const *command, const char *profiler)
{
  g_autoptr (CgDocument) document = cg_test_load (cg_test_write ("profile", profile));
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_scratch ("profile"), NULL);
  g_autoptr (CgRecipe) recipe = cg_recipe_new_from_document (document, analysis);

  g_assert_cmpstrv (recipe != NULL ? recipe->command : NULL, command);
  g_assert_cmpstr (recipe != NULL ? recipe->profiler : NULL, ==, profiler);
}

static void
test_from_profile (void)
{
  assert_proposal ("cmd: ./calc 3\nevents: Ir\nfn=main\n1 1\n", WORDS ("./calc", "3"), "callgrind");
  assert_proposal ("cmd: /a/b.php\nevents: Time\nfn=main\n1 1\n", WORDS ("/a/b.php"), NULL);
  assert_proposal ("events: Ir\nfn=main\n1 1\n", NULL, NULL);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/recipe/text", test_text);
  g_test_add_func ("/recipe/json", test_json);
  g_test_add_func ("/recipe/from-profile", test_from_profile);
  return g_test_run ();
}
