/* The reports of PLearn's named timers, picked out of a log line by line. Each becomes a part with
 * inclusive times. It runs on the loader's thread. */
#pragma once

#include "model/cg-builder.h"

typedef struct _CgPlearn CgPlearn;

/* Borrows @builder. */
CgPlearn *cg_plearn_new (CgBuilder *builder);
void cg_plearn_free (CgPlearn *self);
/* @line has no blanks at its end. */
void cg_plearn_read_line (CgPlearn *self, const char *line, guint64 number);
void cg_plearn_finish (CgPlearn *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPlearn, cg_plearn_free)
