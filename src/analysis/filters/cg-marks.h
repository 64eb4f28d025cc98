/* What a list of filters says about each function of a profile. All filters of a kind are merged,
 * which is why their order cannot matter. It belongs to the thread that made it. */
#pragma once

#include "state/cg-view-state.h"

typedef enum
{
  CG_MARK_FOLDED = 1 << 0,
  CG_MARK_HIDDEN = 1 << 1,
  /* Only under "only my code". Where no own code is above them, such frames are lifted off. */
  CG_MARK_FOREIGN = 1 << 2,
  CG_MARK_PLUMBING = 1 << 3,
} CgMark;

typedef struct
{
  guint8 *of_function; /* CgMark */
  GPtrArray *focuses;  /* for each focus, a byte for each function that says whether it is in it */
  gboolean folds;
  gboolean hides;
  gboolean folds_inlined;
} CgMarks;

void cg_marks_init (CgMarks *self, CgProfile *profile, const CgViewState *state);
void cg_marks_clear (CgMarks *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgMarks, cg_marks_clear)
