#include "model/cg-demangle.h"

#include <setjmp.h>
#include <string.h>

/* Several distributions ship libiberty without its header. */
#define DMGL_PARAMS (1 << 0)
#define DMGL_TYPES (1 << 4)
#define DMGL_RET_DROP (1 << 6)
typedef void (*TakePiece) (const char *piece, size_t length, void *data);
int cplus_demangle_v3_callback (const char *name, int options, TakePiece take, void *data);
int rust_demangle_callback (const char *name, int options, TakePiece take, void *data);

#define MAX_MANGLED_BYTES 8000
#define MAX_DEMANGLED_BYTES 100000

typedef struct
{
  GString *text;
  jmp_buf way_out;
} Output;

/* A short name can stand for terabytes, so the demangler is left halfway. */
static void
take_piece (const char *piece, size_t length, void *data)
{
  Output *output = data;

  if (output->text->len > MAX_DEMANGLED_BYTES)
    longjmp (output->way_out, 1);
  g_string_append_len (output->text, piece, (gssize) length);
}

/* Rust comes first, as its legacy names are valid C++ names too. */
static gboolean
write_demangled (GString *text, const char *name, int options)
{
  Output output = { .text = text };

  if (setjmp (output.way_out) != 0)
    return FALSE;
  if (rust_demangle_callback (name, 0, take_piece, &output))
    return TRUE;
  g_string_truncate (text, 0);
  return cplus_demangle_v3_callback (name, DMGL_PARAMS | DMGL_TYPES | options, take_piece, &output);
}

/* Rust's legacy names hold dots, so a suffix is known by how it starts. */
static gsize
measure_without_clone_suffix (const char *name, gsize length)
{
  for (const char *dot = name; (dot = memchr (dot, '.', length - (gsize) (dot - name))) != NULL;
       dot += 2)
    if (dot[1] != '.')
      return (gsize) (dot - name);
  return length;
}

static char *
demangle (const char *name, gboolean is_bare)
{
  const gsize length = cg_name_is_mangled (name) ? strcspn (name, "@' ") : 0;
  g_autofree char *mangled = NULL;
  GString *text;

  if (length == 0 || length > MAX_MANGLED_BYTES)
    return g_strdup (name);
  mangled = g_strndup (name, is_bare ? measure_without_clone_suffix (name, length) : length);
  text = g_string_new (NULL);
  if (write_demangled (text, mangled + (mangled[1] == '_'), is_bare ? DMGL_RET_DROP : 0))
    g_string_append (text, name + length);
  else
    g_string_assign (text, name);
  return g_string_free (text, FALSE);
}

char *
cg_demangle (const char *name)
{
  return demangle (name, FALSE);
}

char *
cg_demangle_function (const char *name)
{
  return demangle (name, TRUE);
}
