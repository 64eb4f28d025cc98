#include "formats/jfr/cg-jfr-methods.h"

/* The meaning of a method's constant when it is hidden. */
#define HIDDEN (CG_NONE - 1)
/* No list of parameters reads like this. */
#define OVERLOADED ""

struct _CgJfrMethods
{
  CgStacks *stacks;
  GHashTable *parameters; /* of the method with each name, or OVERLOADED */
};

CgJfrMethods *
cg_jfr_methods_new (CgStacks *stacks)
{
  const CgJfrMethods self = { stacks,
                              g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  return g_memdup2 (&self, sizeof self);
}

void
cg_jfr_methods_free (CgJfrMethods *self)
{
  g_hash_table_unref (self->parameters);
  g_free (self);
}

/* With slashes: "atlas/Harbour$Crate". */
static char *
dup_class (const CgJfrChunk *chunk, CgJfrValue method)
{
  return cg_jfr_dup_string (chunk, cg_jfr_get (chunk, method, "type", NULL), "name");
}

static char *
dup_plain_name (const CgJfrChunk *chunk, CgJfrValue method)
{
  g_autofree char *class = dup_class (chunk, method);
  g_autofree char *name = cg_jfr_dup_string (chunk, method, "name");

  return *name == '\0'    ? g_strdup ("[unknown]")
         : *class == '\0' ? g_steal_pointer (&name)
                          : g_strconcat (g_strdelimit (class, "/", '.'), ".", name, NULL);
}

/* Appends the type that starts at @code, and returns what follows it. */
static const char *
append_type (GString *text, const char *code)
{
  static const char letters[] = "BCDFIJSZ";
  static const char *const primitives[] = { "byte", "char", "double", "float",
                                            "int",  "long", "short",  "boolean" };
  const gsize n_dimensions = strspn (code, "[");
  const char *start = code + n_dimensions;
  const char *last = *start == 'L' ? strchrnul (start, ';') : start;
  const char *letter = *start != '\0' ? strchr (letters, *start) : NULL;

  if (letter != NULL)
    g_string_append (text, primitives[letter - letters]);
  else if (*start == 'L')
    {
      const char *slash = memrchr (start, '/', (gsize) (last - start));
      const char *simple = (slash != NULL ? slash : start) + 1;

      g_string_append_len (text, simple, last - simple);
    }
  for (gsize i = 0; i < n_dimensions; i++)
    g_string_append (text, "[]");
  return *last != '\0' ? last + 1 : last;
}

/* "([BLjava/lang/String;)J" gives "(byte[], String)". */
static char *
dup_parameters (const CgJfrChunk *chunk, CgJfrValue method)
{
  g_autofree char *descriptor = cg_jfr_dup_string (chunk, method, "descriptor");
  GString *text = g_string_new ("(");

  for (const char *code = descriptor + (*descriptor == '('); *code != '\0' && *code != ')';)
    code = append_type (text->len > 1 ? g_string_append (text, ", ") : text, code);
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

void
cg_jfr_methods_survey (CgJfrMethods *self, const CgJfrChunk *chunk)
{
  const CgId method_type = cg_jfr_find_type (chunk, "jdk.types.Method");

  for (gsize i = 0; i < chunk->constants.length; i++)
    if (chunk->constants.items[i].type == method_type)
      {
        const CgJfrValue method = { method_type, chunk->constants.items[i].at, NULL };
        g_autofree char *parameters = dup_parameters (chunk, method);
        char *name = dup_plain_name (chunk, method);
        const char *known = g_hash_table_lookup (self->parameters, name);

        g_hash_table_replace (
            self->parameters, name,
            g_strdup (known == NULL || g_str_equal (known, parameters) ? parameters : OVERLOADED));
      }
}

/* Recordings name no files, but a class is nearly always in the file of its outermost class. */
static CgId
intern_file (CgJfrMethods *self, const CgJfrChunk *chunk, CgJfrValue method)
{
  g_autofree char *class = dup_class (chunk, method);
  g_autofree char *file = g_strdup_printf ("%.*s.java", (int) strcspn (class, "$"), class);

  return *class != '\0' ? cg_stacks_intern (self->stacks, cg_span_of (file)) : CG_EMPTY_STRING;
}

static CgId
add_function (CgJfrMethods *self, const CgJfrChunk *chunk, CgJfrValue method)
{
  g_autofree char *plain = dup_plain_name (chunk, method);
  g_autofree char *parameters =
      g_strcmp0 (g_hash_table_lookup (self->parameters, plain), OVERLOADED) == 0
          ? dup_parameters (chunk, method)
          : NULL;
  g_autofree char *name = g_strconcat (plain, parameters, NULL);

  return cg_stacks_add_function (self->stacks, cg_span_of (name), intern_file (self, chunk, method),
                                 CG_EMPTY_STRING);
}

CgId
cg_jfr_methods_find_function (CgJfrMethods *self, const CgJfrChunk *chunk, CgJfrValue method)
{
  CgId function = method.constant != NULL ? method.constant->meaning : CG_NONE;

  if (function == CG_NONE)
    function = cg_jfr_get_integer (chunk, method, "hidden") != 0
                   ? HIDDEN
                   : add_function (self, chunk, method);
  if (method.constant != NULL)
    method.constant->meaning = function;
  return function != HIDDEN ? function : CG_NONE;
}
