/* An unchanging list model over ids of one set of figures, whose items are made when they are asked
 * for. It may be made on one thread and read on another. */
#pragma once

#include "model/cg-figures.h"

typedef gpointer (*CgMakeItem) (CgFigures *figures, CgId id);

/* Empties @ids into the model. */
GListModel *cg_id_list_new (GType item_type, CgFigures *figures, CgIdVector *ids,
                            CgMakeItem make_item);
