/* Functions are paired in rounds. Each round reduces the names and paths of those that are left
 * to a looser key, and pairs two only where the key is theirs alone on both sides. So a loose
 * rule never overrules a strict one, and never chooses between equals. */
#include "analysis/compare/cg-matching.h"

#include "analysis/compare/cg-nameless-callers.h"
#include "base/cg-text.h"
#include "model/cg-demangle.h"

#define CLONE_KINDS "(?:part|isra|constprop|cold|llvm|lto_priv|localalias|specialized|__uniq)"

/* What is taken out of a name at each level of likeness */
enum
{
  EXACT,
  WITH_DEFINITIONS, /* nothing, but a name gets what it would have beside a namesake */
  WITHOUT_NUMBERS,
  WITHOUT_CLONES,
  N_LEVELS
};

static const char *const name_noise[N_LEVELS] = {
  [WITHOUT_NUMBERS] = "\\." CLONE_KINDS "\\K(?:\\.[0-9A-F]+)+"         /* a clone's number */
                      "| \\(line:[0-9:]+\\)$"                          /* where a namesake starts */
                      "|::h[0-9a-f]{16}"                               /* Rust's hash */
                      "|(?<=\\w):[0-9]+(?:[-:][0-9]+)?(?=$|[)}>\\]'])" /* a line */
                      "|(?<![\\w>)])(?:[A-Z]:)?[/\\\\][^\\s:{}()]*[/\\\\]", /* a folder */
  [WITHOUT_CLONES] = " \\[clone [^\\]]*\\]|\\." CLONE_KINDS "\\b",
};

#define OBJECT_NOISE                                                                               \
  "(?<=\\.so)(?:\\.[0-9]+)+$|-[0-9.]+(?=\\.so)|\\.cpython-[0-9]+|-[0-9a-f]{16}\\b"

/* How many components of a file's path must agree, in the order in which that is tried. */
static const guint path_depths[] = { 6, 4, 3, 2, 1 };

/* A function that has no partner yet. Its texts are in the matcher's own table. */
typedef struct
{
  CgId function; /* CG_NONE once it has */
  gboolean is_base;
  CgId name;
  CgId file;
  CgId object;
} Candidate;

typedef struct
{
  CgMatching *result;
  CgSymbols *texts;
  CG_VECTOR (Candidate) candidates;
} Matcher;

static const CgSymbols *
get_symbols (const Matcher *self, const Candidate *candidate)
{
  return candidate->is_base ? self->result->base : self->result->own;
}

static CgId
intern (const Matcher *self, const char *text)
{
  return cg_symbols_intern (self->texts, text, strlen (text));
}

static CgId
intern_without (const Matcher *self, const char *text, const GRegex *noise)
{
  g_autofree char *plain = g_regex_replace_literal (noise, text, -1, 0, "", 0, NULL);
  g_autofree char *copy = plain == NULL ? g_strdup (text) : NULL;

  return intern (self, plain != NULL ? plain : copy);
}

static CgId
intern_path_end (const Matcher *self, const char *path, guint depth)
{
  const char *start = path + strlen (path);
  g_autofree char *end = NULL;

  while (start > path && ((start[-1] != '/' && start[-1] != '\\') || --depth > 0))
    start--;
  end = g_strdelimit (g_strdup (start), "\\", '/');
  return intern (self, end);
}

static gboolean
is_library (const Matcher *self, const Candidate *candidate)
{
  return strstr (cg_symbols_get_string (self->texts, candidate->object), ".so") != NULL;
}

/* One side may lack debug information, and a program may have been given another name. */
static gboolean
may_be_same (const Matcher *self, const Candidate *a, const Candidate *b)
{
  if (a->file != CG_EMPTY_STRING && b->file != CG_EMPTY_STRING)
    return a->file == b->file;
  return a->object == b->object || a->object == CG_EMPTY_STRING || b->object == CG_EMPTY_STRING
         || (!is_library (self, a) && !is_library (self, b));
}

/* For each key, the one candidate of each side that has it */
typedef struct
{
  Candidate key;
  Candidate *members[2];
  gboolean is_ambiguous;
} Group;

static gboolean
has_name (gconstpointer groups, CgId row, gconstpointer key)
{
  return ((const Group *) groups)[row].key.name == ((const Candidate *) key)->name;
}

static gboolean
has_identity (gconstpointer groups, CgId row, gconstpointer data)
{
  const Candidate *a = &((const Group *) groups)[row].key;
  const Candidate *b = data;

  return a->name == b->name && a->file == b->file && a->object == b->object;
}

/* Pairs the candidates that are alone with their key on both sides. */
static void
pair_up (Matcher *self, gboolean by_name_only)
{
  g_autofree Group *groups = g_new0 (Group, self->candidates.length + 1);
  g_auto (CgIndex) index = { 0 };
  CgId n_groups = 0;
  gsize n_left = 0;

  for (gsize i = 0; i < self->candidates.length; i++)
    {
      Candidate *candidate = &self->candidates.items[i];
      const guint32 hash = cg_hash_words (
          candidate->name, by_name_only ? 0 : cg_id_pair (candidate->file, candidate->object));
      CgId group =
          cg_index_find (&index, hash, by_name_only ? has_name : has_identity, groups, candidate);

      if (group == CG_NONE)
        {
          groups[group = n_groups++].key = *candidate;
          cg_index_insert (&index, hash, group);
        }
      groups[group].is_ambiguous |= groups[group].members[candidate->is_base] != NULL;
      groups[group].members[candidate->is_base] = candidate;
    }
  for (const Group *group = groups; group < groups + n_groups; group++)
    if (!group->is_ambiguous && group->members[FALSE] != NULL && group->members[TRUE] != NULL
        && may_be_same (self, group->members[FALSE], group->members[TRUE]))
      {
        self->result->functions[group->members[TRUE]->function] = group->members[FALSE]->function;
        group->members[FALSE]->function = group->members[TRUE]->function = CG_NONE;
      }
  for (gsize i = 0; i < self->candidates.length; i++)
    if (self->candidates.items[i].function != CG_NONE)
      self->candidates.items[n_left++] = self->candidates.items[i];
  self->candidates.length = n_left;
}

static char *
dup_with_definition (const CgSymbols *symbols, CgId function)
{
  const guint64 start =
      function < symbols->definitions.length ? symbols->definitions.items[function] : 0;
  const char *name = cg_symbols_get_name (symbols, function);

  return start != 0 ? cg_name_with_definition (name, (guint32) (start >> 32), (guint32) start)
                    : g_strdup (name);
}

static void
simplify_names (Matcher *self, int level)
{
  g_autoptr (GRegex) noise =
      level > WITH_DEFINITIONS ? g_regex_new (name_noise[level], G_REGEX_RAW, 0, NULL) : NULL;

  for (gsize i = 0; i < self->candidates.length; i++)
    {
      Candidate *candidate = &self->candidates.items[i];
      const char *name = cg_symbols_get_name (get_symbols (self, candidate), candidate->function);
      g_autofree char *plain =
          level == WITH_DEFINITIONS
              ? dup_with_definition (get_symbols (self, candidate), candidate->function)
          : level == WITHOUT_NUMBERS ? cg_demangle (name)
          : level == WITHOUT_CLONES
              ? g_strdup (cg_symbols_get_string (self->texts, candidate->name))
              : NULL;

      candidate->name = noise != NULL ? intern_without (self, plain, noise)
                                      : intern (self, plain != NULL ? plain : name);
    }
}

/* Sets each candidate's file to the end of its path, or with a @depth of 0 its object. */
static void
simplify_places (Matcher *self, guint depth)
{
  g_autoptr (GRegex) noise = depth == 0 ? g_regex_new (OBJECT_NOISE, G_REGEX_RAW, 0, NULL) : NULL;
  g_autofree CgId *simplified = cg_ids_new_unset (cg_symbols_count_strings (self->result->common));

  for (gsize i = 0; i < self->candidates.length; i++)
    {
      Candidate *candidate = &self->candidates.items[i];
      const CgSymbol *symbol = &get_symbols (self, candidate)->functions.items[candidate->function];
      const CgId string = depth > 0 ? symbol->file : symbol->object;
      const CgId common = candidate->is_base ? self->result->strings[string] : string;
      const char *path = cg_symbols_get_string (self->result->common, common);

      if (simplified[common] == CG_NONE)
        simplified[common] = depth > 0 ? intern_path_end (self, path, depth)
                                       : intern_without (self, cg_text_get_basename (path), noise);
      *(depth > 0 ? &candidate->file : &candidate->object) = simplified[common];
    }
}

static void
match_exactly (Matcher *self)
{
  CgMatching *result = self->result;
  g_autofree guint8 *is_taken =
      g_new0 (guint8, (gsize) cg_symbols_count_functions (result->own) + 1);

  for (CgId function = 0; function < cg_symbols_count_functions (result->base); function++)
    {
      const CgSymbol *symbol = &result->base->functions.items[function];
      const CgId twin = result->functions[function] =
          cg_symbols_find_function (result->common, result->strings[symbol->name],
                                    result->strings[symbol->file], result->strings[symbol->object]);

      if (twin != CG_NONE)
        is_taken[twin] = TRUE;
      else
        cg_vector_push (&self->candidates, ((Candidate){ .function = function, .is_base = TRUE }));
    }
  for (CgId function = 0;
       self->candidates.length > 0 && function < cg_symbols_count_functions (result->own);
       function++)
    if (!is_taken[function])
      cg_vector_push (&self->candidates, ((Candidate){ .function = function }));
}

static void
match (CgMatching *result)
{
  g_autoptr (CgSymbols) texts = cg_symbols_new ();
  Matcher self = { .result = result, .texts = texts };

  match_exactly (&self);
  simplify_places (&self, 0);
  for (int level = EXACT; level < N_LEVELS && self.candidates.length > 0; level++)
    {
      if (level == WITH_DEFINITIONS
          && result->own->definitions.length + result->base->definitions.length == 0)
        continue;
      simplify_names (&self, level);
      for (gsize i = 0; i < G_N_ELEMENTS (path_depths); i++)
        {
          simplify_places (&self, path_depths[i]);
          pair_up (&self, FALSE);
        }
      pair_up (&self, TRUE);
    }
  cg_vector_clear (&self.candidates);
}

CgMatching *
cg_matching_new (CgProfile *own_profile, CgProfile *base_profile)
{
  CgSymbols *own = cg_profile_get_symbols (own_profile);
  CgSymbols *base = cg_profile_get_symbols (base_profile);
  CgMatching *self = g_atomic_rc_box_new0 (CgMatching);

  self->own = cg_symbols_ref (own);
  self->base = cg_symbols_ref (base);
  self->common = own == base ? cg_symbols_ref (own) : cg_symbols_copy (own);
  if (own == base)
    return self;
  self->strings = cg_ids_new_unset (cg_symbols_count_strings (base));
  self->functions = cg_ids_new_unset (cg_symbols_count_functions (base));
  for (CgId string = 0; string < cg_symbols_count_strings (base); string++)
    self->strings[string] = cg_symbols_intern (self->common, cg_symbols_get_string (base, string),
                                               cg_symbols_get_length (base, string));
  match (self);
  cg_match_nameless_callers (own_profile, base_profile, self->functions);
  for (CgId function = 0; function < cg_symbols_count_functions (base); function++)
    {
      const CgSymbol *symbol = &base->functions.items[function];

      if (self->functions[function] == CG_NONE)
        self->functions[function] =
            cg_symbols_add_function (self->common, self->strings[symbol->name],
                                     self->strings[symbol->file], self->strings[symbol->object]);
    }
  return self;
}

CgMatching *
cg_matching_ref (CgMatching *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_matching (gpointer data)
{
  const CgMatching *self = data;

  cg_symbols_unref (self->own);
  cg_symbols_unref (self->base);
  cg_symbols_unref (self->common);
  g_free (self->functions);
  g_free (self->strings);
}

void
cg_matching_unref (CgMatching *self)
{
  g_atomic_rc_box_release_full (self, clear_matching);
}

CgId
cg_matching_find_in_base (const CgMatching *self, CgId function)
{
  for (CgId twin = 0; twin < cg_symbols_count_functions (self->base); twin++)
    if (cg_matching_map_function (self, twin) == function)
      return twin;
  return CG_NONE;
}

CgTarget *
cg_matching_translate (const CgMatching *self, const CgTarget *target)
{
  const CgId twin =
      cg_matching_find_in_base (self, cg_identity_find (&target->function, self->common));
  CgTarget fields = *target;

  if (twin != CG_NONE && target->kind != CG_TARGET_PROFILE)
    fields.function = cg_identity_of (self->base, twin);
  return cg_target_new (&fields);
}
