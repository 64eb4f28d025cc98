/* C++ names as their authors wrote them. */
#pragma once

#include <glib.h>

static inline gboolean
cg_name_is_mangled (const char *name)
{
  /* macOS adds an underscore. */
  return name[0] == '_' && (name[1] == 'Z' || (name[1] == '_' && name[2] == 'Z'));
}

/* Returns a copy of @name, demangled if it can be. A suffix such as "@plt" or "'2" is kept. */
char *cg_demangle (const char *name);
