/* JSON without a library, as the recorder may use only libc. Errors stay in the stream. Any thread.
 * */
#pragma once

#include <stdio.h>

#define cg_put(stream, ...) ((void) fprintf (stream, __VA_ARGS__))

/* Writes @text, which may be NULL, as a string. What is not UTF-8 is replaced. */
void cg_put_string (FILE *stream, const char *text);
