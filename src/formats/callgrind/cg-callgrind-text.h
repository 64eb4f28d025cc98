/* Spells functions and sites in the callgrind format, each name once in a part. It belongs to the
 * thread that writes. */
#pragma once

#include "model/cg-positions.h"

typedef struct
{
  GString *text;
  const CgSymbols *symbols; /* borrowed */
  gboolean has_addresses;
  CgId function;
  CgId file;

  /* The number of the part in which each was last given its name. */
  guint32 part_number;
  guint32 *named_objects, *named_files, *named_functions;
} CgCallgrindText;

void cg_callgrind_text_init (CgCallgrindText *self, const CgSymbols *symbols);
void cg_callgrind_text_clear (CgCallgrindText *self);

/* Appends @key and @text, in which line breaks become blanks. */
void cg_callgrind_text_add_line (CgCallgrindText *self, const char *key, const char *text);
/* KCachegrind forgets the numbers of names at each part, so they are spelled out again. */
void cg_callgrind_text_begin_part (CgCallgrindText *self, gboolean has_addresses);
/* With CG_NONE, a function that stands for the whole program. */
void cg_callgrind_text_enter (CgCallgrindText *self, CgId function);
void cg_callgrind_text_add_site (CgCallgrindText *self, const CgSite *site);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgCallgrindText, cg_callgrind_text_clear)
