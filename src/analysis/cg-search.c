#include "analysis/cg-search.h"

#include "model/cg-demangle.h"

typedef enum
{
  NOT_TRIED,
  MISSES,
  MATCHES,
} Verdict;

typedef struct
{
  char *text; /* case-folded */
  gboolean is_ascii;
  gboolean ends_alternative;
  guint8 *path_verdicts; /* for each string, as many functions share a file or object */
} Word;

struct _CgSearch
{
  const CgCallGraph *graph;
  CG_VECTOR (Word) words;
};

CgSearch *
cg_search_new (const CgCallGraph *graph, const char *query)
{
  CgSearch *self = g_new0 (CgSearch, 1);
  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_auto (GStrv) alternatives = g_strsplit (folded, "|", -1);

  self->graph = graph;
  for (char **alternative = alternatives; *alternative != NULL; alternative++)
    {
      g_auto (GStrv) words = g_strsplit (*alternative, " ", -1);

      for (char **word = words; *word != NULL; word++)
        if (**word != '\0')
          cg_vector_push (&self->words,
                          ((Word){ g_strdup (*word), g_str_is_ascii (*word), FALSE,
                                   g_new0 (guint8, cg_symbols_count_strings (graph->symbols)) }));
      if (self->words.length > 0)
        cg_vector_last (&self->words).ends_alternative = TRUE;
    }
  return self;
}

void
cg_search_free (CgSearch *self)
{
  for (gsize i = 0; i < self->words.length; i++)
    {
      g_free (self->words.items[i].text);
      g_free (self->words.items[i].path_verdicts);
    }
  cg_vector_clear (&self->words);
  g_free (self);
}

static gboolean
text_has_word (const char *text, const Word *word)
{
  g_autofree char *valid = NULL;
  g_autofree char *folded = NULL;

  if (word->is_ascii)
    {
      const char first_letters[] = { word->text[0], g_ascii_toupper (word->text[0]), '\0' };
      const gsize length = strlen (word->text);

      for (const char *p = strpbrk (text, first_letters); p != NULL;
           p = strpbrk (p + 1, first_letters))
        if (g_ascii_strncasecmp (p, word->text, length) == 0)
          return TRUE;
      return FALSE;
    }
  if (g_str_is_ascii (text))
    return FALSE;
  valid = g_utf8_make_valid (text, -1);
  folded = g_utf8_casefold (valid, -1);
  return strstr (folded, word->text) != NULL;
}

static gboolean
path_has_word (const CgSymbols *symbols, CgId path, const Word *word)
{
  guint8 *verdict = &word->path_verdicts[path];

  if (*verdict == NOT_TRIED)
    *verdict = text_has_word (cg_symbols_get_string (symbols, path), word) ? MATCHES : MISSES;
  return *verdict == MATCHES;
}

static gboolean
node_has_word (const CgCallGraph *graph, CgId node, const Word *word)
{
  const CgSymbols *symbols = graph->symbols;

  if (cg_call_graph_is_cycle (graph, node)
      || cg_name_is_mangled (cg_symbols_get_name (symbols, node)))
    {
      g_autofree char *name = cg_call_graph_dup_name (graph, node);

      if (text_has_word (name, word) || cg_call_graph_is_cycle (graph, node))
        return text_has_word (name, word);
    }
  return path_has_word (symbols, symbols->functions.items[node].file, word)
         || path_has_word (symbols, symbols->functions.items[node].object, word)
         || text_has_word (cg_symbols_get_name (symbols, node), word);
}

gboolean
cg_search_matches (CgSearch *self, CgId node)
{
  gboolean matches = TRUE;

  for (gsize i = 0; i < self->words.length; i++)
    {
      matches = matches && node_has_word (self->graph, node, &self->words.items[i]);
      if (self->words.items[i].ends_alternative)
        {
          if (matches)
            return TRUE;
          matches = TRUE;
        }
    }
  return self->words.length == 0;
}
