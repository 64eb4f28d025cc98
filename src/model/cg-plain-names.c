#include "model/cg-plain-names.h"

#include "model/cg-demangle.h"

/* A name can grow a thousandfold. Those past this total stay as they are. */
#define MAX_TEXT_BYTES ((gsize) 256 << 20)

CgPlainNames *
cg_plain_names_new (const CgSymbols *symbols)
{
  return g_memdup2 (&(CgPlainNames){ .symbols = symbols }, sizeof (CgPlainNames));
}

void
cg_plain_names_free (CgPlainNames *self)
{
  g_clear_pointer (&self->texts, cg_symbols_unref);
  g_free (self->of_function);
  g_free (self);
}

static CgSymbols *
demangle_all (CgPlainNames *self)
{
  const CgId n_functions = cg_symbols_count_functions (self->symbols);
  CgSymbols *texts = cg_symbols_new ();

  for (CgId function = 0; function < n_functions && texts->text.length < MAX_TEXT_BYTES; function++)
    {
      const char *name = cg_symbols_get_name (self->symbols, function);
      g_autofree char *plain = cg_name_is_mangled (name) ? cg_demangle (name) : NULL;

      if (plain == NULL)
        continue;
      if (self->of_function == NULL)
        self->of_function = g_new0 (CgId, n_functions);
      self->of_function[function] = cg_symbols_intern (texts, plain, strlen (plain));
    }
  return texts;
}

const CgPlainNames *
cg_plain_names_fill (CgPlainNames *self)
{
  if (g_once_init_enter (&self->texts))
    g_once_init_leave (&self->texts, demangle_all (self));
  return self;
}
