/* Shortens function names so that what tells them apart is the last to go. The names are UTF-8, as
 * cg_text_for_name() gives them, and the results belong to the caller. Any thread may call these.
 */
#pragma once

#include <glib.h>

/* The whole name, less a symbol version such as "@@GLIBC_2.34". */
char *cg_text_drop_version (const char *name);
/* At most @max_chars, and never a version. In turn it gives up the compiler's tags, arguments,
 * template parameters, the return type and leading scopes. So it keeps the last component, and for
 * a closure the function that holds it. Only if that is too long does it cut the middle. */
char *cg_text_shorten_name (const char *name, glong max_chars);
/* For a sentence, whether or not more would fit: "shop::Stats<…>::add". At most @max_chars. */
char *cg_text_brief_name (const char *name, glong max_chars);
