/* Looks texts up in the table of ownership rules. Any thread may call this. */
#pragma once

#include "analysis/ownership/cg-ownership-rules.h"

/* Returns the position of the first rule for @trait that fits the @length bytes at @text, else that
 * of the table's last rule. An empty text fits nothing. */
guint cg_ownership_rules_match (CgTrait trait, const char *text, gsize length);
