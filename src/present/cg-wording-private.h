/* What the files that put findings into words share. One thread words a finding. */
#pragma once

#include "analysis/findings/cg-findings.h"

/* The pieces that sentences are made of. */
typedef struct
{
  const CgFindings *findings;
  const CgFinding *finding;
  const CgCallGraph *graph;
  GPtrArray *pieces; /* owns every string below, and those that keep() is given */
  const char *name;
  const char *other;
  const char *share;
  const char *cost;
  const char *total;
  const char *place; /* "shop.c:56" or "shop.c"; NULL if it is not known */
  const char *headline;
  const char *detail;
} Wording;

static inline const char *
keep (Wording *self, char *text)
{
  g_ptr_array_add (self->pieces, text);
  return text;
}

#define SAY(...) keep (self, g_strdup_printf (__VA_ARGS__))

/* Each fills in the headline and the detail of one kind of finding about memory. */
void cg_word_holder (Wording *self);
void cg_word_allocator (Wording *self);
void cg_word_leak (Wording *self);
void cg_word_growth (Wording *self);
void cg_word_temporary (Wording *self);
void cg_word_unread (Wording *self);
void cg_word_added_levels (Wording *self);
