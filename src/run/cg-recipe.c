#include "run/cg-recipe.h"

#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"
#include "present/cg-run-text.h"
#include "run/cg-profilers.h"

#include <glib/gi18n.h>

#define KEY "recipe"

CgRecipe *
cg_recipe_new (const char *const *command, const char *folder, const char *const *environment,
               const char *profiler)
{
  CgRecipe *self = g_new0 (CgRecipe, 1);

  self->command = g_strdupv ((GStrv) command);
  self->folder = folder != NULL ? g_canonicalize_filename (folder, NULL) : g_get_current_dir ();
  self->environment = environment != NULL ? g_strdupv ((GStrv) environment) : g_new0 (char *, 1);
  self->profiler = g_strdup (profiler);
  return self;
}

CgRecipe *
cg_recipe_copy (const CgRecipe *self)
{
  CgRecipe *copy = cg_recipe_new ((const char *const *) self->command, self->folder,
                                  (const char *const *) self->environment, self->profiler);

  copy->pid = self->pid;
  return copy;
}

void
cg_recipe_free (CgRecipe *self)
{
  g_strfreev (self->command);
  g_free (self->folder);
  g_strfreev (self->environment);
  g_free (self->profiler);
  g_free (self);
}

static JsonArray *
write_words (char *const *words)
{
  JsonArray *array = json_array_new ();

  for (; *words != NULL; words++)
    json_array_add_element (array, cg_json_for_bytes (*words));
  return array;
}

char *
cg_recipe_to_json (const CgRecipe *self)
{
  JsonObject *root = json_object_new ();
  JsonObject *object = json_object_new ();
  g_autoptr (JsonNode) node = cg_json_take_object (root);
  GString *text = g_string_new (NULL);

  json_object_set_array_member (object, "command", write_words (self->command));
  json_object_set_member (object, "folder", cg_json_for_bytes (self->folder));
  json_object_set_array_member (object, "environment", write_words (self->environment));
  if (self->profiler != NULL)
    json_object_set_string_member (object, "profiler", self->profiler);
  json_object_set_object_member (root, KEY, object);
  cg_json_append (text, node, 0);
  return g_string_free (text, FALSE);
}

static GStrv
read_words (JsonObject *object, const char *key, GError **fault)
{
  JsonArray *array = cg_json_get_array (object, key, fault);
  GStrv words = g_new0 (char *, cg_json_count (array) + 1);

  for (guint i = 0; i < cg_json_count (array) && *fault == NULL; i++)
    words[i] = cg_json_dup_bytes (json_array_get_element (array, i), key, fault);
  return words;
}

CgRecipe *
cg_recipe_new_from_json (const char *text)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (JsonObject) root = cg_json_parse (text, strlen (text), NULL);
  JsonObject *object = cg_json_get_object (root, KEY, &fault);
  g_auto (GStrv) command = read_words (object, "command", &fault);
  g_auto (GStrv) environment = read_words (object, "environment", &fault);
  g_autofree char *folder = cg_json_dup_bytes (cg_json_get (object, "folder"), "folder", &fault);
  const char *profiler = cg_json_get_string (object, "profiler", NULL, &fault);

  if (fault != NULL || command[0] == NULL)
    return NULL;
  return cg_recipe_new ((const char *const *) command, folder, (const char *const *) environment,
                        cg_profiler_find (profiler) != NULL ? profiler : NULL);
}

/* The document's reader knows nothing of profilers. It hands the member on, as any unknown one. */
void
cg_recipe_store (const CgRecipe *self, CgDocument *document)
{
  g_free (document->stored);
  document->stored = cg_recipe_to_json (self);
}

CgRecipe *
cg_recipe_new_from_document (const CgDocument *document, const CgAnalysis *analysis)
{
  CgRecipe *stored = document->stored != NULL ? cg_recipe_new_from_json (document->stored) : NULL;
  g_autofree char *line = stored == NULL ? cg_run_dup_command (analysis) : NULL;
  g_auto (GStrv) command = line != NULL ? cg_words_from_text (line, NULL) : NULL;
  const CgProfiler *profiler =
      cg_profiler_find_for_format (cg_profile_get_format (document->profile));

  if (command == NULL || command[0] == NULL)
    return stored;
  /* Xdebug writes Callgrind's format, and names only the script. */
  if (cg_profiler_find_for_script (command[0]) != NULL)
    profiler = NULL;
  return cg_recipe_new ((const char *const *) command, document->folder, NULL,
                        profiler != NULL ? profiler->name : NULL);
}

static gboolean
is_visible (gunichar character)
{
  return character == ' '
         || (g_unichar_validate (character) && g_unichar_isgraph (character)
             && !g_unichar_isspace (character));
}

/* As bash reads it: $'a\x0ab'. */
static void
append_escaped (GString *text, const char *word)
{
  g_string_append (text, "$'");
  for (; *word != '\0'; word++)
    if (g_ascii_isprint (*word) && *word != '\'' && *word != '\\')
      g_string_append_c (text, *word);
    else
      g_string_append_printf (text, "\\x%02x", (guchar) *word);
  g_string_append_c (text, '\'');
}

static void
append_word (GString *text, const char *word)
{
  gboolean is_plain = *word != '\0', is_readable = g_utf8_validate (word, -1, NULL);
  g_autofree char *quoted = g_shell_quote (word);

  for (const char *p = word; is_readable && *p != '\0'; p = g_utf8_next_char (p))
    {
      is_readable = is_visible (g_utf8_get_char (p));
      is_plain &= g_unichar_isalnum (g_utf8_get_char (p)) || strchr ("_-+=/.,:%@", *p) != NULL;
    }
  if (is_readable)
    g_string_append (text, is_plain ? word : quoted);
  else
    append_escaped (text, word);
}

char *
cg_words_to_text (const char *const *words)
{
  GString *text = g_string_new (NULL);

  for (; *words != NULL; words++)
    append_word (text->len > 0 ? g_string_append_c (text, ' ') : text, *words);
  return g_string_free (text, FALSE);
}

GStrv
cg_words_from_text (const char *text, GError **error)
{
  g_autoptr (GError) fault = NULL;
  GStrv words = NULL;

  if (g_shell_parse_argv (text, NULL, &words, &fault))
    return words;
  if (fault->code == G_SHELL_ERROR_EMPTY_STRING)
    return g_new0 (char *, 1);
  g_set_error_literal (error, fault->domain, fault->code,
                       _ ("A quotation mark is not closed, or a backslash ends the line."));
  return NULL;
}
