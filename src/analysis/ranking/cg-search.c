#include "analysis/ranking/cg-search.h"

#include "base/cg-lanes.h"
#include "base/cg-memory.h"
#include "base/cg-parallel.h"

#define BYTES_FOR_A_THREAD ((gsize) 2 << 20)

typedef struct
{
  char *text; /* case-folded */
  gboolean ends_alternative;
  guint8 *is_in_string;     /* for each of the symbols' strings */
  guint8 *is_in_plain_name; /* likewise for the texts of the plain names */
} Word;

struct _CgSearch
{
  const CgCallGraph *graph;
  CG_VECTOR (Word) words;
};

/* Returns where @word starts in the text, whatever its case, or NULL. Sixteen places at a time are
 * tried for its first and last letters. The text ends in a NUL just before @end. */
static const char *
find_ascii (const char *p, const char *end, const char *word, gsize length)
{
  while ((gsize) (end - p) >= length)
    {
      gsize n_places = MIN (sizeof (CgLanes), (gsize) (end - p) - length + 1);

      if (n_places == sizeof (CgLanes))
        {
          const CgLanes firsts = cg_lanes_load (p), lasts = cg_lanes_load (p + length - 1);

          n_places = cg_lanes_find_first (
              (CgLanes) (((firsts | 0x20) == (guint8) (word[0] | 0x20))
                         & ((lasts | 0x20) == (guint8) (word[length - 1] | 0x20))));
          p += n_places;
          if (n_places == sizeof (CgLanes))
            continue;
        }
      for (n_places = 0;
           n_places < length
           && (p[n_places] == word[n_places] || g_ascii_tolower (p[n_places]) == word[n_places]);)
        n_places++;
      if (n_places == length)
        return p;
      p++;
    }
  return NULL;
}

static gboolean
text_has_word (const char *text, const char *word)
{
  g_autofree char *valid = NULL;
  g_autofree char *folded = NULL;

  if (g_str_is_ascii (word))
    return find_ascii (text, text + strlen (text) + 1, word, strlen (word)) != NULL;
  if (g_str_is_ascii (text))
    return FALSE;
  valid = g_utf8_make_valid (text, -1);
  folded = g_utf8_casefold (valid, -1);
  return strstr (folded, word) != NULL;
}

/* Each thread looks through a stretch of the strings. */
typedef struct
{
  const CgSymbols *symbols;
  const char *word;
  guint n_threads;
  guint8 *has_word;
} Scan;

/* The strings lie one after another, so a single pass finds an ASCII word in them all. */
static void
scan_stretch (guint thread, gpointer data)
{
  const Scan scan = *(const Scan *) data;
  const gsize n_strings = cg_symbols_count_strings (scan.symbols);
  const CgId end = cg_find_stretch (n_strings, thread + 1, scan.n_threads);
  const char *const text = scan.symbols->text.items;
  const guint32 *const starts = scan.symbols->starts.items;
  const gsize length = strlen (scan.word);
  CgId string = cg_find_stretch (n_strings, thread, scan.n_threads);

  if (!g_str_is_ascii (scan.word))
    for (; string < end; string++)
      scan.has_word[string] = text_has_word (text + starts[string], scan.word) != FALSE;
  for (const char *p;
       string < end
       && (p = find_ascii (text + starts[string], text + starts[end], scan.word, length)) != NULL;)
    {
      while (text + starts[string + 1] <= p)
        string++;
      scan.has_word[string++] = TRUE;
    }
}

static guint8 *
find_strings (const CgSymbols *symbols, const char *word)
{
  Scan scan = { symbols, word, cg_count_threads (1 + symbols->text.length / BYTES_FOR_A_THREAD),
                cg_new_zeros (guint8, cg_symbols_count_strings (symbols)) };

  cg_run_in_parallel (scan.n_threads, scan_stretch, &scan);
  return scan.has_word;
}

static Word
find_word (const CgCallGraph *graph, const char *text)
{
  return (Word){
    .text = g_strdup (text),
    .is_in_string = find_strings (graph->symbols, text),
    .is_in_plain_name = find_strings (cg_plain_names_fill (graph->plain_names)->texts, text),
  };
}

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
          cg_vector_push (&self->words, find_word (graph, *word));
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
      g_free (self->words.items[i].is_in_string);
      g_free (self->words.items[i].is_in_plain_name);
    }
  cg_vector_clear (&self->words);
  g_free (self);
}

static gboolean
node_has_word (const CgCallGraph *graph, CgId node, const Word *word)
{
  const CgSymbols *symbols = graph->symbols;

  if (cg_call_graph_is_cycle (graph, node))
    {
      g_autofree char *name = cg_call_graph_dup_name (graph, node);

      return text_has_word (name, word->text);
    }
  return word->is_in_string[symbols->functions.items[node].name]
         || word->is_in_plain_name[cg_plain_names_get_text (graph->plain_names, node)]
         || word->is_in_string[symbols->functions.items[node].file]
         || word->is_in_string[symbols->functions.items[node].object];
}

gboolean
cg_search_matches (const CgSearch *self, CgId node)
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
