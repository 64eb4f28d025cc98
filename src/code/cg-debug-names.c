#include "code/cg-debug-names.h"

#include "model/cg-demangle.h"

#include <dwarf.h>
#include <string.h>

/* Types can refer to themselves, and a few can stand for a name of any length. */
#define MAX_DEPTH 48
#define MAX_NAME_BYTES 20000
#define MAX_HOPS 16
#define RUST_CLOSURE "{{closure}}"

struct _CgDebugNames
{
  CgDebugUnits *units;
  GHashTable *spelled; /* from a scope's entry to its qualified name */
  guint depth;
};

CgDebugNames *
cg_debug_names_new (CgDebugUnits *units)
{
  CgDebugNames *self = g_new0 (CgDebugNames, 1);

  self->units = units;
  self->spelled = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
cg_debug_names_free (CgDebugNames *self)
{
  g_hash_table_unref (self->spelled);
  g_free (self);
}

const char *
cg_debug_get_linkage_name (Dwarf_Die *function)
{
  Dwarf_Attribute attribute;

  return dwarf_attr_integrate (function, DW_AT_linkage_name, &attribute) != NULL
                 || dwarf_attr_integrate (function, DW_AT_MIPS_linkage_name, &attribute) != NULL
             ? dwarf_formstring (&attribute)
             : NULL;
}

static Dwarf_Die *
follow (Dwarf_Die *die, guint name, Dwarf_Die *result)
{
  Dwarf_Attribute attribute;

  return dwarf_formref_die (dwarf_attr (die, name, &attribute), result);
}

/* Returns NULL for void. */
static Dwarf_Die *
get_type (Dwarf_Die *die, Dwarf_Die *result)
{
  Dwarf_Attribute attribute;

  return dwarf_formref_die (dwarf_attr_integrate (die, DW_AT_type, &attribute), result);
}

Dwarf_Die
cg_debug_find_declaration (Dwarf_Die *die)
{
  Dwarf_Die declaration = *die, next;

  for (guint i = 0; i < MAX_HOPS
                    && (follow (&declaration, DW_AT_abstract_origin, &next) != NULL
                        || follow (&declaration, DW_AT_specification, &next) != NULL
                        || follow (&declaration, DW_AT_signature, &next) != NULL);
       i++)
    declaration = next;
  return declaration;
}

/* Both set *@child, and return it if there is one. */
static Dwarf_Die *
first_child (Dwarf_Die *parent, Dwarf_Die *child)
{
  return dwarf_child (parent, child) == 0 ? child : NULL;
}

static Dwarf_Die *
next_child (Dwarf_Die *child)
{
  return dwarf_siblingof (child, child) == 0 ? child : NULL;
}

/* Sets *@call to the operator () of a lambda's type, which has no name. */
static gboolean
is_lambda (CgScope *scope, Dwarf_Die *call)
{
  Dwarf_Die member;

  if ((scope->tag != DW_TAG_structure_type && scope->tag != DW_TAG_class_type)
      || dwarf_diename (&scope->die) != NULL)
    return FALSE;
  for (Dwarf_Die *at = first_child (&scope->die, &member); at != NULL; at = next_child (at))
    {
      *call = member;
      if (dwarf_tag (call) == DW_TAG_subprogram && dwarf_diename (call) != NULL
          && g_str_has_prefix (dwarf_diename (call), "operator()"))
        return TRUE;
    }
  return FALSE;
}

static guint64
locate_in_source (CgScope *scope)
{
  int line = 0, column = 0;

  dwarf_decl_line (&scope->die, &line);
  dwarf_decl_column (&scope->die, &column);
  return (guint64) line << 32 | (guint32) column;
}

/* Lends the first scope beside @scope, and sets where the last one ends. */
static CgScope *
list_siblings (CgDebugNames *self, CgScope *scope, CgScope **end)
{
  CgScope *parent = cg_scope_get_parent (scope);
  gsize n_scopes = parent != NULL ? parent->n_inside : 0;
  CgScope *first = parent != NULL
                       ? parent + 1
                       : cg_debug_units_list_scopes (self->units, &scope->die, &n_scopes);

  *end = first + n_scopes;
  return first;
}

/* Lambdas are numbered in the order of the source, which optimisation does not change. */
static guint
number_lambda (CgDebugNames *self, CgScope *lambda)
{
  const guint64 place = locate_in_source (lambda);
  CgScope *end;
  guint number = 1;
  Dwarf_Die call;

  for (CgScope *other = list_siblings (self, lambda, &end); other < end;
       other += other->n_inside + 1)
    if (is_lambda (other, &call))
      number +=
          locate_in_source (other) != place ? locate_in_source (other) < place : other < lambda;
  return number;
}

static const char *
respell_base_type (const char *name)
{
  static const char *const spellings[][2] = {
    { "long int", "long" },
    { "long unsigned int", "unsigned long" },
    { "short int", "short" },
    { "short unsigned int", "unsigned short" },
    { "long long int", "long long" },
    { "long long unsigned int", "unsigned long long" },
    { "__int128 unsigned", "unsigned __int128" },
  };

  for (gsize i = 0; name != NULL && i < G_N_ELEMENTS (spellings); i++)
    if (g_str_equal (name, spellings[i][0]))
      return spellings[i][1];
  return name != NULL ? name : "?";
}

/* NOLINTBEGIN(misc-no-recursion): names nest as types do, no deeper than MAX_DEPTH. */

static void append_scope (CgDebugNames *self, GString *text, Dwarf_Die *die);
static void append_type (CgDebugNames *self, GString *text, Dwarf_Die *type);

/* Whether a parameter is const is no part of a function's type. */
static Dwarf_Die *
get_unqualified_type (Dwarf_Die *die, Dwarf_Die *result)
{
  Dwarf_Die *type = get_type (die, result);

  for (guint i = 0; type != NULL && i < MAX_HOPS
                    && (dwarf_tag (type) == DW_TAG_const_type || dwarf_tag (type) == DW_TAG_typedef
                        || dwarf_tag (type) == DW_TAG_volatile_type);
       i++)
    type = get_type (type, result);
  return type;
}

static void
separate (GString *text, gsize list_start)
{
  if (text->len > list_start)
    g_string_append (text, ", ");
}

static void
append_parameter (CgDebugNames *self, GString *text, gsize list_start, Dwarf_Die *parameter)
{
  Dwarf_Die type;

  separate (text, list_start);
  append_type (self, text, get_unqualified_type (parameter, &type));
}

/* Returns whether the function is a const method. */
static gboolean
append_parameters (CgDebugNames *self, GString *text, Dwarf_Die *function)
{
  const gsize start = g_string_append_c (text, '(')->len;
  gboolean is_const = FALSE, is_first = TRUE;
  Dwarf_Die child, packed, type;

  for (Dwarf_Die *at = first_child (function, &child); at != NULL; at = next_child (at))
    if (dwarf_tag (&child) == DW_TAG_GNU_formal_parameter_pack)
      {
        for (Dwarf_Die *inner = first_child (&child, &packed); inner != NULL;
             inner = next_child (inner))
          append_parameter (self, text, start, &packed);
      }
    else if (dwarf_tag (&child) == DW_TAG_formal_parameter)
      {
        if (!dwarf_hasattr (&child, DW_AT_artificial))
          append_parameter (self, text, start, &child);
        else if (is_first)
          is_const = get_unqualified_type (&child, &type) != NULL && get_type (&type, &type) != NULL
                     && dwarf_tag (&type) == DW_TAG_const_type;
        is_first = FALSE;
      }
  g_string_append_c (text, ')');
  return is_const;
}

static void
append_modified_type (CgDebugNames *self, GString *text, Dwarf_Die *type, const char *modifier)
{
  Dwarf_Die storage, result;
  Dwarf_Die *inner = get_type (type, &storage);

  if (inner != NULL && dwarf_tag (inner) == DW_TAG_subroutine_type)
    {
      append_type (self, text, get_type (inner, &result));
      g_string_append_printf (text, " (%s)", modifier);
      append_parameters (self, text, inner);
      return;
    }
  append_type (self, text, inner);
  if (*modifier != ' ' || !g_str_has_suffix (text->str, modifier))
    g_string_append (text, modifier);
}

static void
append_type (CgDebugNames *self, GString *text, Dwarf_Die *type)
{
  Dwarf_Die inner;

  if (type == NULL || self->depth >= MAX_DEPTH || text->len > MAX_NAME_BYTES)
    {
      g_string_append (text, type == NULL ? "void" : "...");
      return;
    }
  self->depth++;
  switch (dwarf_tag (type))
    {
    case DW_TAG_base_type:
    case DW_TAG_unspecified_type:
      g_string_append (text, respell_base_type (dwarf_diename (type)));
      break;
    case DW_TAG_pointer_type:
      append_modified_type (self, text, type, "*");
      break;
    case DW_TAG_reference_type:
      append_modified_type (self, text, type, "&");
      break;
    case DW_TAG_rvalue_reference_type:
      append_modified_type (self, text, type, "&&");
      break;
    case DW_TAG_const_type:
      append_modified_type (self, text, type, " const");
      break;
    case DW_TAG_volatile_type:
      append_modified_type (self, text, type, " volatile");
      break;
    case DW_TAG_array_type:
      append_modified_type (self, text, type, "[]");
      break;
    case DW_TAG_ptr_to_member_type:
      append_modified_type (self, text, type, "::*");
      break;
    case DW_TAG_subroutine_type:
      append_type (self, text, get_type (type, &inner));
      append_parameters (self, g_string_append_c (text, ' '), type);
      break;
    case DW_TAG_typedef:
      /* A structure without a name goes by that of its typedef. */
      if (get_type (type, &inner) != NULL && dwarf_diename (&inner) == NULL
          && dwarf_hasattr (&inner, DW_AT_linkage_name))
        append_scope (self, text, type);
      else
        append_type (self, text, get_type (type, &inner));
      break;
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type:
      append_type (self, text, get_type (type, &inner));
      break;
    default:
      append_scope (self, text, type);
    }
  self->depth--;
}

/* Returns 1 for an argument, 0 for another entry, and a large number for what cannot be spelled. */
static guint
append_template_argument (CgDebugNames *self, GString *text, gsize list_start, Dwarf_Die *die)
{
  const int tag = dwarf_tag (die);
  Dwarf_Attribute attribute;
  Dwarf_Sword value;
  Dwarf_Die storage;
  const char *type;

  if (tag != DW_TAG_template_type_parameter && tag != DW_TAG_template_value_parameter)
    return tag == DW_TAG_GNU_template_template_param ? MAX_NAME_BYTES : 0;
  separate (text, list_start);
  if (tag == DW_TAG_template_type_parameter)
    {
      append_type (self, text, get_type (die, &storage));
      return 1;
    }
  if (dwarf_formsdata (dwarf_attr (die, DW_AT_const_value, &attribute), &value) != 0)
    return MAX_NAME_BYTES;
  if (dwarf_whatform (&attribute) != DW_FORM_sdata)
    dwarf_formudata (&attribute, (Dwarf_Word *) &value);
  type = respell_base_type (dwarf_diename (get_unqualified_type (die, &storage)));
  if (g_str_equal (type, "bool"))
    g_string_append (text, value != 0 ? "true" : "false");
  else
    g_string_append_printf (text, "%" G_GINT64_FORMAT "%s%s", (gint64) value,
                            g_str_has_prefix (type, "unsigned") ? "u" : "",
                            g_str_has_suffix (type, "long") ? "l" : "");
  return 1;
}

/* Returns where the template arguments of a name start, or its end, and counts them. */
static const char *
find_template_arguments (const char *name, guint *n_arguments)
{
  const char *end = name + strlen (name);
  int depth = 0;

  *n_arguments = 1;
  for (const char *p = end; g_str_has_suffix (name, ">") && p-- > name;)
    {
      depth += (*p == '>' || *p == ')') - (*p == '<' || *p == '(');
      *n_arguments += *p == ',' && depth == 1;
      if (depth == 0)
        return g_str_equal (name, "operator<=>") ? end : p;
    }
  return end;
}

/* GCC's own spelling of the arguments gives all lambdas of a function one name, so it is only used
 * where their entries are missing. Then this returns FALSE. */
static gboolean
append_template (CgDebugNames *self, GString *text, Dwarf_Die *die, const char *name)
{
  guint n_written, n_spelled = 0;
  const char *written = find_template_arguments (name, &n_written);
  const gsize start = g_string_append_len (text, name, written - name)->len + 1;
  Dwarf_Die child, packed;

  if (*written == '\0')
    return TRUE;
  g_string_append_c (text, '<');
  for (Dwarf_Die *at = first_child (die, &child); at != NULL; at = next_child (at))
    if (dwarf_tag (&child) != DW_TAG_GNU_template_parameter_pack)
      n_spelled += append_template_argument (self, text, start, &child);
    else
      for (Dwarf_Die *inner = first_child (&child, &packed); inner != NULL;
           inner = next_child (inner))
        n_spelled += append_template_argument (self, text, start, &packed);
  if (n_spelled < n_written || n_spelled >= MAX_NAME_BYTES)
    {
      g_string_append (g_string_truncate (text, start - 1), written);
      return FALSE;
    }
  g_string_append (text, text->str[text->len - 1] == '>' ? " >" : ">");
  return TRUE;
}

/* Where GCC's spelling had to do, the instances for two lambdas may have the same. The later ones
 * are numbered. */
static void
number_namesake (CgDebugNames *self, GString *text, CgScope *scope, const char *name)
{
  CgScope *end;
  guint number = 1;

  for (CgScope *other = list_siblings (self, scope, &end); other < scope;
       other += other->n_inside + 1)
    number += other->tag == scope->tag && g_strcmp0 (dwarf_diename (&other->die), name) == 0;
  if (number > 1)
    g_string_append_printf (text, "#%u", number);
}

static gboolean
has_plain_name (Dwarf_Die *function, CgScope *parent)
{
  return parent == NULL && dwarf_hasattr (function, DW_AT_external);
}

static void
spell_scope (CgDebugNames *self, GString *text, Dwarf_Die *die)
{
  Dwarf_Die declaration = cg_debug_find_declaration (die), call;
  CgScope *scope = cg_debug_units_find_scope (self->units, &declaration);
  CgScope *parent = scope != NULL ? cg_scope_get_parent (scope) : NULL;
  const int tag = dwarf_tag (&declaration);
  const char *linkage_name = tag == DW_TAG_subprogram ? cg_debug_get_linkage_name (die) : NULL;
  const char *name = dwarf_diename (&declaration);
  Dwarf_Die definition = *die;

  /* Where types have units of their own, a declaration lacks its arguments and parameters. */
  if (tag == DW_TAG_subprogram && dwarf_haschildren (&declaration) > 0)
    definition = declaration;
  else
    follow (die, tag == DW_TAG_subprogram ? DW_AT_abstract_origin : DW_AT_signature, &definition);
  if (linkage_name != NULL)
    {
      g_autofree char *plain = cg_demangle_function (linkage_name);

      g_string_append (text, plain);
      return;
    }
  if (parent != NULL)
    {
      append_scope (self, text, &parent->die);
      g_string_append (text, "::");
    }
  if (name != NULL)
    {
      if (!append_template (self, text, &definition, name) && scope != NULL
          && strstr (name, "<lambda") != NULL)
        number_namesake (self, text, scope, name);
    }
  else if (scope != NULL && is_lambda (scope, &call))
    {
      append_parameters (self, g_string_append (text, "{lambda"), &call);
      g_string_append_printf (text, "#%u}", number_lambda (self, scope));
    }
  else
    g_string_append (text, tag == DW_TAG_namespace ? "(anonymous namespace)" : "{unnamed type}");
  if (tag == DW_TAG_subprogram && !has_plain_name (&declaration, parent)
      && append_parameters (self, text, &definition))
    g_string_append (text, " const");
}

/* A generic lambda may be called with its own type, so a scope counts as "auto" inside itself. */
static void
append_scope (CgDebugNames *self, GString *text, Dwarf_Die *die)
{
  const char *known = g_hash_table_lookup (self->spelled, die->addr);
  GString *name;

  if (known != NULL || self->depth >= MAX_DEPTH)
    {
      g_string_append (text, known != NULL ? known : "...");
      return;
    }
  g_hash_table_insert (self->spelled, die->addr, g_strdup ("auto"));
  name = g_string_new (NULL);
  self->depth++;
  spell_scope (self, name, die);
  self->depth--;
  g_string_append (text, g_string_truncate (name, MAX_NAME_BYTES)->str);
  g_hash_table_insert (self->spelled, die->addr, g_string_free (name, FALSE));
}

/* NOLINTEND(misc-no-recursion) */

/* Rust's legacy names call every closure the same, but its scopes number them. */
static char *
number_rust_closures (CgDebugNames *self, Dwarf_Die *function, const char *plain)
{
  Dwarf_Die declaration = cg_debug_find_declaration (function);
  GString *text = g_string_new (plain);
  gssize end = (gssize) text->len;

  for (CgScope *scope = cg_debug_units_find_scope (self->units, &declaration); scope != NULL;
       scope = cg_scope_get_parent (scope))
    {
      const char *name = dwarf_diename (&scope->die);
      const char *closure = g_strrstr_len (text->str, end, RUST_CLOSURE);

      if (closure == NULL || name == NULL || *name != '{' || g_str_has_prefix (name, "{impl"))
        continue;
      end = closure - text->str;
      g_string_erase (text, end, strlen (RUST_CLOSURE));
      g_string_insert_len (text, end, name, (gssize) strcspn (name, "<"));
    }
  return g_string_free (text, FALSE);
}

/* A unit that dwz made of what others share has no language. */
static gboolean
is_cxx (Dwarf_Die *function)
{
  Dwarf_Die declaration = cg_debug_find_declaration (function), unit;
  int language = dwarf_srclang (dwarf_diecu (&declaration, &unit, NULL, NULL));

  if (language < 0)
    language = dwarf_srclang (dwarf_diecu (function, &unit, NULL, NULL));
  return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_03
         || language == DW_LANG_C_plus_plus_11 || language == DW_LANG_C_plus_plus_14;
}

char *
cg_debug_names_dup (CgDebugNames *self, Dwarf_Die *function)
{
  const char *linkage_name = cg_debug_get_linkage_name (function);
  const char *name = dwarf_diename (function);
  Dwarf_Die declaration = cg_debug_find_declaration (function);
  GString *text;
  int line;

  if (linkage_name != NULL)
    {
      g_autofree char *plain = cg_demangle_function (linkage_name);

      return strstr (plain, RUST_CLOSURE) != NULL ? number_rust_closures (self, function, plain)
                                                  : g_steal_pointer (&plain);
    }
  if (name == NULL || !is_cxx (function))
    return g_strdup (name);
  if (!cg_debug_units_has_types (self->units, function)
      && !cg_debug_units_has_types (self->units, &declaration))
    return g_str_has_prefix (name, "operator()") && dwarf_decl_line (function, &line) == 0
               ? g_strdup_printf ("{lambda at line %d}::%s", line, name)
               : g_strdup (name);
  text = g_string_new (NULL);
  append_scope (self, text, function);
  return g_string_free (text, FALSE);
}
