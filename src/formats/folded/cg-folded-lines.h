/* The lines of folded stacks, taken apart. Each function takes a line without trailing blanks. */
#pragma once

#include "formats/io/cg-decimal.h"

/* Takes the number off the end of @line, unless there is none or nothing stands before it. */
gboolean cg_folded_take_amount (CgSpan *line, CgDecimal *amount);
/* A stack can start with "#" too, where a thread is named "#1". */
gboolean cg_folded_is_comment (CgSpan line);
