/* Finds in a demangled function name the parts that tell where the function comes from. Results are
 * lent from the name. Any thread may call these. */
#pragma once

#include <glib.h>

/* The name from its outermost namespace on: without a return type or a JIT's tag, and for Rust's
 * "<Type as Trait>::f" from the type on. */
const char *cg_name_get_qualified (const char *name);
/* The length of @qualified without arguments, template parameters, symbol versions and the suffixes
 * of a compiler's clones. */
gsize cg_name_get_stem_length (const char *qualified);
/* The length of the outermost namespace, package or crate of @qualified, or 0. */
gsize cg_name_get_package_length (const char *qualified);
/* The source file in names such as "work (demo.py:7)" and "JS:*work /srv/app.js:7:3", or NULL. */
const char *cg_name_find_file (const char *name, gsize *length);
