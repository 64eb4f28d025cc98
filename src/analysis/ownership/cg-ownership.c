#include "analysis/ownership/cg-ownership.h"

#include "analysis/ownership/cg-qualified-name.h"
#include "analysis/ownership/cg-rule-matcher.h"
#include "base/cg-text.h"
#include "model/cg-demangle.h"

#include <stdatomic.h>

/* So many functions show what kind of program a profile is of. */
#define MAX_NEIGHBOURS 1000

enum
{
  OWNER_MASK = 3,
  IS_PLUMBING = 1 << 2,
  IS_UNNAMED = 1 << 3,
  IS_JUDGED = 1 << 4,
};

/* Threads that fill in the same byte write the same value, so no order is needed. */
struct _CgOwnership
{
  CgSymbols *symbols;
  GStrv mine;
  GStrv not_mine;
  guint neighbour_rule;
  atomic_uchar *verdicts;     /* for each function */
  atomic_uchar *file_rules;   /* for each string, 1 + the rule that fits it as a file, or 0 */
  atomic_uchar *object_rules; /* the same as an object */
};

static guint
match_neighbours (const CgSymbols *symbols)
{
  guint best = cg_ownership_rules_match (CG_TRAIT_NEIGHBOUR, "", 0);

  for (CgId function = 0; function < MIN (cg_symbols_count_functions (symbols), MAX_NEIGHBOURS);
       function++)
    {
      const char *file = cg_symbols_get_file (symbols, function);
      const guint rule = cg_ownership_rules_match (CG_TRAIT_NEIGHBOUR, file, strlen (file));

      best = MIN (best, rule);
    }
  return best;
}

static CgOwnership *
create (CgProfile *profile, char *const *mine, char *const *not_mine)
{
  CgOwnership *self = g_atomic_rc_box_new0 (CgOwnership);

  self->symbols = cg_symbols_ref (cg_profile_get_symbols (profile));
  self->mine = g_strdupv ((GStrv) mine);
  self->not_mine = g_strdupv ((GStrv) not_mine);
  self->neighbour_rule = match_neighbours (self->symbols);
  self->verdicts = g_new0 (atomic_uchar, cg_symbols_count_functions (self->symbols));
  self->file_rules = g_new0 (atomic_uchar, cg_symbols_count_strings (self->symbols));
  self->object_rules = g_new0 (atomic_uchar, cg_symbols_count_strings (self->symbols));
  return self;
}

static gpointer
ref_if_any (gpointer self, G_GNUC_UNUSED gpointer data)
{
  return self != NULL ? cg_ownership_ref (self) : NULL;
}

CgOwnership *
cg_ownership_dup (CgProfile *profile, char *const *mine, char *const *not_mine)
{
  static char *const none[] = { NULL };
  g_autoptr (CgOwnership) last =
      g_object_dup_data (G_OBJECT (profile), "cg-ownership", ref_if_any, NULL);
  CgOwnership *self;

  mine = mine != NULL ? mine : none;
  not_mine = not_mine != NULL ? not_mine : none;
  if (last != NULL && g_strv_equal ((const char *const *) last->mine, (const char *const *) mine)
      && g_strv_equal ((const char *const *) last->not_mine, (const char *const *) not_mine))
    return g_steal_pointer (&last);
  self = create (profile, mine, not_mine);
  g_object_set_data_full (G_OBJECT (profile), "cg-ownership", cg_ownership_ref (self),
                          (GDestroyNotify) cg_ownership_unref);
  return self;
}

CgOwnership *
cg_ownership_ref (CgOwnership *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_ownership (gpointer data)
{
  CgOwnership *self = data;

  cg_symbols_unref (self->symbols);
  g_strfreev (self->mine);
  g_strfreev (self->not_mine);
  g_free (self->verdicts);
  g_free (self->file_rules);
  g_free (self->object_rules);
}

void
cg_ownership_unref (CgOwnership *self)
{
  g_atomic_rc_box_release_full (self, clear_ownership);
}

/* What stands for an unknown name, file or object in the formats that we read. */
static gboolean
is_placeholder (const char *text)
{
  if (*text == '\0' || *text == '?')
    return text[strspn (text, "?")] == '\0';
  return (*text == '[' || *text == '<' || *text == '(')
         && g_ascii_strncasecmp (text + 1, "unknown", strlen ("unknown")) == 0;
}

static guint
match_file (const char *file, gsize length)
{
  g_autofree char *turned = memchr (file, '\\', length) != NULL
                                ? g_strdelimit (g_strndup (file, length), "\\", '/')
                                : NULL;

  return cg_ownership_rules_match (CG_TRAIT_FILE, turned != NULL ? turned : file,
                                   is_placeholder (file) ? 0 : length);
}

static guint
match_object (const char *object, gsize length)
{
  const char *library = cg_text_get_basename (object);
  const guint by_path = cg_ownership_rules_match (CG_TRAIT_OBJECT, object, length);
  const guint by_name = cg_ownership_rules_match (CG_TRAIT_LIBRARY, library, strlen (library));

  return MIN (by_path, by_name);
}

static guint
match_once (const CgOwnership *self, atomic_uchar *rules, CgId string,
            guint (*match) (const char *, gsize))
{
  guint known = atomic_load_explicit (&rules[string], memory_order_relaxed);

  if (known == 0)
    {
      known = 1
              + match (cg_symbols_get_string (self->symbols, string),
                       cg_symbols_get_length (self->symbols, string));
      atomic_store_explicit (&rules[string], (guchar) known, memory_order_relaxed);
    }
  return known - 1;
}

/* A mark may start at any folder of a path, if it is itself a path. */
static gboolean
path_has_mark (const char *path, const char *mark)
{
  if (g_str_has_prefix (path, mark) || g_str_has_prefix (cg_text_get_basename (path), mark))
    return TRUE;
  for (const char *p = strchr (mark, '/') != NULL ? strchr (path, '/') : NULL; p != NULL;
       p = strchr (p + 1, '/'))
    if (g_str_has_prefix (p + 1, mark))
      return TRUE;
  return FALSE;
}

/* Returns the length of the longest mark that fits, or 0. */
static gsize
measure_marks (GStrv marks, const char *qualified, const char *file, const char *object)
{
  gsize longest = 0;

  for (; *marks != NULL; marks++)
    if (g_str_has_prefix (qualified, *marks) || path_has_mark (file, *marks)
        || path_has_mark (object, *marks))
      longest = MAX (longest, strlen (*marks));
  return longest;
}

static gboolean
is_address (const char *name)
{
  const gsize n_digits = strspn (name, "0123456789abcdef");

  return g_str_has_prefix (name, "0x") || (n_digits >= 8 && name[n_digits] == '\0')
         || (*name == '[' && g_str_has_suffix (name, "]")) || strstr (name, "+0x") != NULL;
}

static guint
judge (const CgOwnership *self, CgId function)
{
  const CgSymbols *symbols = self->symbols;
  const CgSymbol *symbol = &symbols->functions.items[symbols->functions.items[function].canonical];
  const char *written = cg_symbols_get_string (symbols, symbol->name);
  g_autofree char *plain = cg_name_is_mangled (written) ? cg_demangle (written) : NULL;
  const char *name = plain != NULL ? plain : written;
  const char *qualified = cg_name_get_qualified (name);
  const char *file = cg_symbols_get_string (symbols, symbol->file);
  const char *object = cg_symbols_get_string (symbols, symbol->object);
  const gboolean is_placeless = is_placeholder (object) && is_placeholder (file);
  gsize length = 0;
  const char *named_file = is_placeholder (file) ? cg_name_find_file (name, &length) : NULL;
  const guint rules[] = {
    cg_ownership_rules_match (CG_TRAIT_NAME, qualified, cg_name_get_stem_length (qualified)),
    named_file != NULL ? match_file (named_file, length)
                       : match_once (self, self->file_rules, symbol->file, match_file),
    match_once (self, self->object_rules, symbol->object, match_object),
    is_placeless && named_file == NULL ? self->neighbour_rule : G_MAXUINT,
  };
  const CgOwnershipRule *rule =
      &cg_ownership_rules[MIN (MIN (rules[0], rules[1]), MIN (rules[2], rules[3]))];
  const char *source = named_file != NULL ? named_file : file;
  const gsize mine = measure_marks (self->mine, qualified, source, object);
  const gsize not_mine = measure_marks (self->not_mine, qualified, source, object);
  const guint unnamed = is_placeholder (name) || is_address (name) ? IS_UNNAMED : 0;
  CgOwner owner = rule->owner;

  if (mine > not_mine)
    return CG_OWNER_USER | unnamed;
  /* Flame graph scripts mark the kernel's frames so. */
  if (g_str_has_suffix (name, "_[k]"))
    owner = CG_OWNER_KERNEL;
  /* A stub belongs to the library that it leads to, and a frame of which nothing is known to
   * nobody. */
  else if (owner == CG_OWNER_USER
           && (not_mine > 0 || g_str_has_suffix (name, "@plt") || (unnamed && is_placeless)))
    owner = CG_OWNER_LIBRARY;
  return owner | unnamed | (rule->is_plumbing ? IS_PLUMBING : 0);
}

static guint
get_verdict (const CgOwnership *self, CgId function)
{
  guint verdict;

  if (function >= cg_symbols_count_functions (self->symbols))
    return CG_OWNER_USER;
  verdict = atomic_load_explicit (&self->verdicts[function], memory_order_relaxed);
  if (verdict == 0)
    {
      verdict = judge (self, function) | IS_JUDGED;
      atomic_store_explicit (&self->verdicts[function], (guchar) verdict, memory_order_relaxed);
    }
  return verdict;
}

CgOwner
cg_ownership_get_owner (const CgOwnership *self, CgId function)
{
  return get_verdict (self, function) & OWNER_MASK;
}

gboolean
cg_ownership_is_plumbing (const CgOwnership *self, CgId function)
{
  return (get_verdict (self, function) & IS_PLUMBING) != 0;
}

gboolean
cg_ownership_is_unnamed (const CgOwnership *self, CgId function)
{
  return (get_verdict (self, function) & IS_UNNAMED) != 0;
}

static char *
dup_module_bytes (const CgOwnership *self, CgId function)
{
  g_autofree char *name = NULL;
  const char *text;
  gsize length;

  if (function >= cg_symbols_count_functions (self->symbols))
    return g_strdup ("");
  name = cg_demangle (cg_symbols_get_name (self->symbols, function));
  text = cg_name_get_qualified (name);
  length = cg_name_get_package_length (text);
  if (length > 0)
    return g_strndup (text, length);
  text = cg_symbols_get_file (self->symbols, function);
  if (!is_placeholder (text))
    return g_strdup (cg_text_get_basename (text));
  text = cg_name_find_file (name, &length);
  if (text != NULL)
    return g_strndup (text, length);
  text = cg_symbols_get_object (self->symbols, function);
  return g_strdup (is_placeholder (text) ? "" : cg_text_get_basename (text));
}

char *
cg_ownership_dup_module (const CgOwnership *self, CgId function)
{
  g_autofree char *module = dup_module_bytes (self, function);

  return cg_text_for_bytes (module);
}

guint32
cg_ownership_hash_module (const CgOwnership *self, CgId function)
{
  g_autofree char *module = dup_module_bytes (self, function);

  return (guint32) cg_hash_mix (0, g_str_hash (module));
}
