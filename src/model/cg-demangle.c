#include "model/cg-demangle.h"

#include <setjmp.h>

#define MAX_MANGLED_BYTES 8000
#define MAX_DEMANGLED_BYTES 100000

/* The C++ runtime's demangler. Unlike __cxa_demangle() this entry can be left halfway, as it
 * allocates nothing, and a short name can stand for terabytes. */
int run_demangler (const char *name, void (*take) (const char *, size_t, void *),
                   void *data) __asm__("__gcclibcxx_demangle_callback");

typedef struct
{
  GString *text;
  jmp_buf way_out;
} Output;

static void
take_piece (const char *piece, size_t length, void *data)
{
  Output *output = data;

  if (output->text->len > MAX_DEMANGLED_BYTES)
    longjmp (output->way_out, 1);
  g_string_append_len (output->text, piece, (gssize) length);
}

static gboolean
append_demangled (GString *text, const char *name)
{
  Output output = { .text = text };

  if (setjmp (output.way_out) != 0)
    return FALSE;
  return run_demangler (name, take_piece, &output) == 0;
}

char *
cg_demangle (const char *name)
{
  const gsize length = cg_name_is_mangled (name) ? strcspn (name, "@' ") : 0;
  g_autofree char *mangled = NULL;
  GString *text;

  if (length == 0 || length > MAX_MANGLED_BYTES)
    return g_strdup (name);
  mangled = g_strndup (name, length);
  text = g_string_new (NULL);
  if (append_demangled (text, mangled + (mangled[1] == '_')))
    g_string_append (text, name + length);
  else
    g_string_assign (text, name);
  return g_string_free (text, FALSE);
}
