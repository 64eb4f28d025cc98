/* Writes a ZIP without compression, and without seeking, so that it can go into a pipe. It holds
 * less than 4 GiB, and fewer than 65,535 members. One thread uses it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define CG_ZIP_MAX_MEMBERS 65534

typedef struct
{
  FILE *stream;
  FILE *directory; /* in memory, until the end */
  char *directory_bytes;
  size_t directory_size;
  uint32_t offset;
  uint32_t n_members;
  uint32_t crc_table[256];
} CgStoredZip;

/* Returns false without memory, and then nothing else may be called. */
bool cg_stored_zip_begin (CgStoredZip *self, FILE *stream);
void cg_stored_zip_add (CgStoredZip *self, const char *name, const void *bytes, size_t size);
/* Returns false if memory ran out. Errors of the stream stay in the stream. */
bool cg_stored_zip_end (CgStoredZip *self);
