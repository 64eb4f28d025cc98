/* C++ and Rust names as their authors wrote them. Any thread may call these. */
#pragma once

#include <glib.h>

static inline gboolean
cg_name_is_mangled (const char *name)
{
  /* macOS adds an underscore. */
  const char *mark = name[0] == '_' ? name + 1 + (name[1] == '_') : "";

  return mark[0] == 'Z' || (mark[0] == 'R' && g_ascii_isupper (mark[1]));
}

/* Returns a copy of @name, demangled if it can be. A suffix such as "@plt" or "'2" is kept. */
char *cg_demangle (const char *name);
/* The same without what a rebuild changes or the function's identity does not need: the return
 * type, and suffixes such as ".cold" and ".isra.0". */
char *cg_demangle_function (const char *name);
