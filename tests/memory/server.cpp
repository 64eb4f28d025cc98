// A program with one of each fault, for the tests that record it afresh. They know its line numbers.
#include <cstdlib>
#include <cstdio>
#include <string>
#include <unistd.h>
#include <vector>

#define STEP extern "C" __attribute__ ((noipa))

static void *volatile sink;
static std::vector<std::string> *cache;
static std::vector<double> *table;

STEP void
open_session ()
{
  sink = malloc (1000); // line 17: never freed
}

STEP void
remember (int i)
{
  cache->push_back (std::string (20000, 'a' + i % 26)); // line 23: grows until the end
}

STEP void
build_table ()
{
  table->resize (300000); // line 29: written, and never read
}

STEP size_t
format_reply ()
{
  std::string reply (100, 'x'); // line 35: temporary

  sink = &reply[0];
  return *(volatile char *) sink;
}

int
main ()
{
  size_t sum = 0;

  cache = new std::vector<std::string>;
  table = new std::vector<double>;
  build_table ();
  for (int i = 0; i < 60; i++)
    {
      open_session ();
      remember (i);
      for (int j = 0; j < 50; j++)
        sum += format_reply ();
      sum += *(volatile char *) cache->back ().data ();
      usleep (5000);
    }
  printf ("%zu\n", sum);
  delete cache;
  delete table;
}
