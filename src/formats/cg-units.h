/* The names that files give to units, by pprof's rules: in any case, singular or plural, spelled
 * out or short. A kilobyte is 1024 bytes. */
#pragma once

#include "formats/io/cg-scan.h"
#include "model/cg-event-type.h"

/* Sets *@scale to the size of the named unit in seconds or bytes. Any other name is a count. */
CgUnit cg_unit_from_name (CgSpan name, double *scale);
