/* Opens and closes made-up sessions, and forgets to free a part of each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct
{
  char *user;
  char *history;
} Session;

static Session *
open_session (const char *user)
{
  Session *session = malloc (sizeof *session);

  session->user = strdup (user);
  session->history = calloc (1, 4096);
  return session;
}

static void
close_session (Session *session)
{
  free (session->user);
  free (session);
}

static char *
load_templates (void)
{
  return calloc (1, 2000000);
}

int
main (void)
{
  char *templates = load_templates ();

  for (int i = 0; i < 2000; i++)
    {
      Session *session = open_session ("guest");

      usleep (500);
      close_session (session);
    }
  free (templates);
  puts ("2000 sessions served");
  return 0;
}
