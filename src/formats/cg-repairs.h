/* Reports what a reader stretches, closes, skips or guesses. A file that has a fault often has it
 * thousands of times, which would crowd out the other warnings: so the first few of each kind are
 * given with their lines, and the rest as one. It belongs to the builder's thread. */
#pragma once

#include "model/cg-builder.h"

typedef struct
{
  const char *format; /* tells the kind */
  guint64 count;
  guint64 line; /* these two are of the first one that was held back */
  char *message;
} CgRepairKind;

/* Initialise with the builder, which it borrows. */
typedef struct
{
  CgBuilder *builder;
  CG_VECTOR (CgRepairKind) kinds;
} CgRepairs;

/* @format is a static string, and a sentence without its full stop. @line may be 0. */
void cg_repairs_add (CgRepairs *self, guint64 line, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* The same where costs are lost, so that the profile counts as damaged. */
#define cg_repairs_add_loss(self, line, ...)                                                       \
  (cg_builder_set_damaged ((self)->builder), cg_repairs_add (self, line, __VA_ARGS__))
/* Reports those that were held back, and empties it. */
void cg_repairs_finish (CgRepairs *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgRepairs, cg_repairs_finish)
