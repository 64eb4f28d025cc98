#pragma once

#include <glib.h>

/* What a column with this translated title shows, or NULL. The result is static. */
const char *cg_glossary_explain (const char *title);
