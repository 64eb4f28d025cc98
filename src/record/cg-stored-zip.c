#include "record/cg-stored-zip.h"

#include <stdlib.h>
#include <string.h>

#define MEMBER_SIGNATURE 0x04034b50
#define DIRECTORY_SIGNATURE 0x02014b50
#define END_SIGNATURE 0x06054b50
#define MEMBER_HEADER_BYTES 30
#define VERSION 10
#define FIRST_DAY 0x21 /* 1 January 1980 */
#define CRC_POLYNOMIAL 0xedb88320U

static void
put_integer (FILE *stream, uint64_t value, int n_bytes)
{
  for (; n_bytes-- > 0; value >>= 8)
    (void) fputc ((int) (value & 0xff), stream);
}

bool
cg_stored_zip_begin (CgStoredZip *self, FILE *stream)
{
  *self = (CgStoredZip){ .stream = stream };
  for (uint32_t byte = 0; byte < 256; byte++)
    {
      uint32_t crc = byte;

      for (int bit = 0; bit < 8; bit++)
        crc = crc & 1 ? CRC_POLYNOMIAL ^ crc >> 1 : crc >> 1;
      self->crc_table[byte] = crc;
    }
  self->directory = open_memstream (&self->directory_bytes, &self->directory_size);
  return self->directory != NULL;
}

/* The fields that a member's own header and its entry in the directory share. */
static void
describe_member (FILE *stream, uint32_t crc, size_t size, const char *name)
{
  put_integer (stream, VERSION, 2);
  put_integer (stream, 0, 6); /* flags, method and time of day */
  put_integer (stream, FIRST_DAY, 2);
  put_integer (stream, crc, 4);
  put_integer (stream, size, 4);
  put_integer (stream, size, 4);
  put_integer (stream, strlen (name), 2);
  put_integer (stream, 0, 2); /* extra fields */
}

void
cg_stored_zip_add (CgStoredZip *self, const char *name, const void *bytes, size_t size)
{
  uint32_t crc = UINT32_MAX;

  for (size_t i = 0; i < size; i++)
    crc = self->crc_table[(crc ^ ((const uint8_t *) bytes)[i]) & 0xff] ^ crc >> 8;

  put_integer (self->stream, MEMBER_SIGNATURE, 4);
  describe_member (self->stream, ~crc, size, name);
  (void) fputs (name, self->stream);
  (void) fwrite (bytes, 1, size, self->stream);

  put_integer (self->directory, DIRECTORY_SIGNATURE, 4);
  put_integer (self->directory, VERSION, 2);
  describe_member (self->directory, ~crc, size, name);
  put_integer (self->directory, 0, 10); /* comment, disk and attributes */
  put_integer (self->directory, self->offset, 4);
  (void) fputs (name, self->directory);
  self->offset += (uint32_t) (MEMBER_HEADER_BYTES + strlen (name) + size);
  self->n_members++;
}

bool
cg_stored_zip_end (CgStoredZip *self)
{
  const bool has_failed = ferror (self->directory);
  const bool is_whole = fclose (self->directory) == 0 && !has_failed;

  if (is_whole)
    {
      (void) fwrite (self->directory_bytes, 1, self->directory_size, self->stream);
      put_integer (self->stream, END_SIGNATURE, 4);
      put_integer (self->stream, 0, 4); /* disks */
      put_integer (self->stream, self->n_members, 2);
      put_integer (self->stream, self->n_members, 2);
      put_integer (self->stream, self->directory_size, 4);
      put_integer (self->stream, self->offset, 4);
      put_integer (self->stream, 0, 2); /* comment */
    }
  free (self->directory_bytes);
  return is_whole;
}
