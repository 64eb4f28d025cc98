#include "analysis/ownership/cg-qualified-name.h"

#include <string.h>

#define ANONYMOUS "(anonymous namespace)::"

/* Returns the last byte of the brackets that open at @p, or of the name. */
static const char *
skip_brackets (const char *p)
{
  const char open = *p;
  const char close = strchr ("<>(){}", open)[1];

  for (gsize depth = 0; p[1] != '\0'; p++)
    {
      depth += *p == open;
      if (*p == close && p[-1] != '-' && --depth == 0)
        break;
    }
  return p;
}

/* A return type ends at the last space before the arguments that is outside all brackets. */
static const char *
skip_return_type (const char *name)
{
  const char *start = name;

  for (const char *p = name; *(p += strcspn (p, " <({")) != '\0'; p++)
    {
      if (p - start >= 8 && memcmp (p - 8, "operator", 8) == 0)
        return start;
      if (*p == ' ')
        start = p + 1;
      else if (*p == '(' && p > start && p[-1] != ':')
        return start;
      else
        p = skip_brackets (p);
    }
  return strstr (start, "::") != NULL ? start : name;
}

/* An implementation belongs to its type, unless that is a primitive or a parameter. */
static const char *
enter_rust_impl (const char *name)
{
  static const char *const decorations[] = { "<", "&", "*", "mut ", "const ", "dyn ", "impl " };
  const char *type = name;
  const char *trait;

  for (gsize i = 0; i < G_N_ELEMENTS (decorations);)
    if (g_str_has_prefix (type, decorations[i]))
      {
        type += strlen (decorations[i]);
        i = 0;
      }
    else
      i++;
  if (type[strcspn (type, ":<>[( ")] == ':')
    return type;
  trait = strstr (type, " as ");
  return trait != NULL ? trait + strlen (" as ") : name;
}

static const char *
skip_jit_tag (const char *name)
{
  static const char *const tags[] = { "JS:", "LazyCompile:", "Function:", "py::" };

  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
    if (*name == *tags[i] && g_str_has_prefix (name, tags[i]) && name[strlen (tags[i])] != ':')
      return name + strlen (tags[i]) + strspn (name + strlen (tags[i]), "*~^+");
  return name;
}

const char *
cg_name_get_qualified (const char *name)
{
  const char *start = skip_jit_tag (name);

  if (start != name)
    return start;
  if (*name == '<')
    return strstr (name, ">::") != NULL ? enter_rust_impl (name) : name;
  start = strchr (name, ' ') != NULL ? skip_return_type (name) : name;
  return g_str_has_prefix (start, ANONYMOUS) ? start + strlen (ANONYMOUS) : start;
}

static gboolean
is_clone_suffix (const char *p)
{
  static const char *const suffixes[] = { ".part.", ".isra.", ".constprop.", ".lto_priv.",
                                          ".llvm.", ".cold",  ".localalias", ".abi0" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (p[1] == suffixes[i][1] && g_str_has_prefix (p, suffixes[i]))
      return TRUE;
  return FALSE;
}

gsize
cg_name_get_stem_length (const char *qualified)
{
  const char *p = qualified;

  if (*p == '\0' || *p == '<' || *p == '(' || *p == '[')
    return strlen (p);
  for (p++; *(p += strcspn (p, "(<@'.[")) == '.' && !is_clone_suffix (p);)
    p++;
  /* A space before "(file:line)", or the underscore of a mark such as "_[k]". */
  if (*p != '\0' && (p[-1] == ' ' || (*p == '[' && p[-1] == '_')))
    p--;
  return (gsize) (p - qualified);
}

gsize
cg_name_get_package_length (const char *qualified)
{
  const gsize stem = cg_name_get_stem_length (qualified);
  const gsize word = strcspn (qualified, ":\\ ");
  const char *end = qualified + MIN (stem, word);
  const char *slash, *dot;

  if (!g_ascii_isalpha (*qualified) && *qualified != '_')
    return 0;
  if (word < stem && (qualified[word] == '\\' || g_str_has_prefix (qualified + word, "::")))
    return word;

  /* Java's packages end before the class, and Go's at the first dot after the last slash. */
  slash = memrchr (qualified, '/', (gsize) (end - qualified));
  if (slash != NULL && g_ascii_isupper (slash[1]))
    return (gsize) (slash - qualified);
  for (dot = qualified; slash == NULL && dot < end; dot++)
    if (*dot == '.' && g_ascii_isupper (dot[1]))
      return (gsize) (dot - qualified);
  dot = strchr (slash != NULL ? slash : qualified, '.');
  return dot != NULL && dot < end ? (gsize) (dot - qualified) : 0;
}

const char *
cg_name_find_file (const char *name, gsize *length)
{
  const char *start = strrchr (name, ' ');
  const char *end;

  if (start == NULL && g_str_has_prefix (name, "py::"))
    {
      start = strchr (name + strlen ("py::"), ':');
      *length = start != NULL ? strlen (++start) : 0;
      return start;
    }
  if (start == NULL)
    return NULL;
  start += 1 + (start[1] == '(');
  for (end = strchr (start, ':'); end != NULL && !g_ascii_isdigit (end[1]);)
    end = strchr (end + 1, ':');
  if (end == NULL && start[-1] == '(' && g_str_has_suffix (start, ".py)"))
    end = start + strlen (start) - 1;
  *length = end != NULL ? (gsize) (end - start) : 0;
  return *length > 0 ? start : NULL;
}
