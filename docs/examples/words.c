/* Counts how often each word occurs in a made-up text. It is slow on purpose. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N_WORDS 20000
#define TEXT_LENGTH 40000

static char words[N_WORDS][16];
static int counts[N_WORDS];
static int n_words;

static int
find_word (const char *word)
{
  for (int i = 0; i < n_words; i++)
    if (strcmp (words[i], word) == 0)
      return i;
  return -1;
}

static void
count_word (const char *word)
{
  int position = find_word (word);

  if (position < 0)
    strcpy (words[position = n_words++], word);
  counts[position]++;
}

static void
read_word (char *word)
{
  sprintf (word, "word%d", rand () % N_WORDS);
}

int
main (int argc, char **argv)
{
  const int length = argc > 1 ? atoi (argv[1]) : TEXT_LENGTH;
  char word[16];

  for (int i = 0; i < length; i++)
    {
      read_word (word);
      count_word (word);
    }
  printf ("%d different words\n", n_words);
  return 0;
}
