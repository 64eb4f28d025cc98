#include "model/cg-error.h"

G_DEFINE_QUARK (cg - error - quark, cg_error)
