/* The state that the files of the callgrind reader share. It belongs to the reading thread. */
#pragma once

#include "formats/callgrind/cg-callgrind-tokens.h"
#include "formats/callgrind/cg-callgrind.h"

typedef enum
{
  CG_WRITER_OTHER,
  CG_WRITER_CALLGRIND,
  CG_WRITER_XDEBUG,
  CG_WRITER_YAPPI,
  CG_WRITER_PPROF,
} CgCallgrindWriter;

typedef struct
{
  CgId string; /* CG_NONE if the id is not defined */
  guint32 header_number;
  /* The function that it last named, and where. Asking the symbols would miss the cache twice. */
  CgId function;
  CgId file;
  CgId object;
} CgCompressedName;

/* The names behind "(7)". Ids are small in real files; large ones must not size an array. */
typedef struct
{
  CG_VECTOR (CgCompressedName) small;
  GHashTable *large;
} CgNameTable;

/* The header of the current part, or of the one that is about to begin. */
typedef struct
{
  guint32 number;
  CgExecutionInfo *info;
  gint64 dump; /* -1 if not given */
  GString *command;
  char *label; /* only in a file that Callgaze wrote; may be NULL */
  gboolean command_may_continue;
  gboolean has_events;
  gboolean has_summary;
  gboolean has_totals;
  gboolean is_empty;
} CgCallgrindHeader;

/* What the format cannot say, Callgaze writes in "desc:" lines with these labels. The first is
 * followed by an event's name, kind, unit and scale. */
#define CG_DESC_EVENT "Callgaze event"
#define CG_DESC_PART "Callgaze part"
#define CG_DESC_NO_COUNTS "Callgaze call counts"

#define CG_REPEAT_HEAD_BYTES 48
#define CG_N_REPEATS 8192

/* What an Xdebug record that was seen before means. */
typedef struct CgRepeat CgRepeat;
struct CgRepeat
{
  char head[CG_REPEAT_HEAD_BYTES]; /* its text up to the costs */
  CgRepeat *successors[2];         /* only guesses */
  CgId caller;                     /* CG_NONE for an invocation */
  CgId function;
  gsize sums; /* see cg_block_writer_find_sums() */
  guint32 line;
  guint16 length; /* of the head */
  guint16 checksum;
};

typedef struct
{
  /* Each thread writes to its own lines of the cache. */
  CgSiteReader sites;
  CgBuilder *builder __attribute__ ((aligned (64)));
  CgSymbols *symbols;
  CgBlockWriter *blocks;
  GCancellable *cancellable;
  guint64 line_number;
  GError *error; /* ends the reading */

  /* Headers */
  CgCallgrindWriter writer;
  gboolean has_creator;
  CgCallgrindHeader header;
  CgIdVector events;
  CgPart *part; /* NULL until the header is followed by data */
  gboolean has_parts;
  gboolean names_positions; /* which Cachegrind never does */
  gboolean has_unknown_lines;
  gboolean has_functions;
  double system_time_scale; /* 0 if the file does not say */

  /* Names, as ids of strings */
  CgNameTable object_names, file_names, function_names;
  CgId object, home_file, file;
  gboolean has_home_file;
  CgSymbol next_function; /* as "fn=" gave it; its name is CG_NONE before the first */
  CgId callee_name, callee_file, callee_object; /* CG_NONE where not given */
  CgId jump_name, jump_file;
  guint64 last_function_id; /* the "(7)" that was read last */
  CgId n_known_functions;
  gboolean expects_many_names;
  GHashTable *guessed_objects; /* pprof's callees whose object is not known yet */

  /* Records */
  CgId function; /* CG_NONE until a cost or call belongs to `next_function` */
  CgId callee;
  gboolean is_record_over; /* a line that is no cost has come since the last passage */
  CgRelay relay;           /* takes passages to `sites` */

  /* Xdebug's invocations; NULL for other writers */
  CgInvocationLog *log;
  CgInvocation invocation;
  CgRepeat *repeats; /* a cache, freed whenever names or sums move */
} CgCallgrindReader;

/* cg-callgrind-header.c */

void cg_callgrind_header_init (CgCallgrindReader *reader);
void cg_callgrind_header_clear (CgCallgrindReader *reader);
/* Takes a line that is not a name, call or cost. It ends at @end, before any newline. */
void cg_callgrind_read_header_line (CgCallgrindReader *reader, const char *line, const char *end);
/* Starts the part that the header describes. Sets the reader's error if there are no events. */
gboolean cg_callgrind_begin_part (CgCallgrindReader *reader);
/* Whether the writer of the current part ends each with its totals. */
gboolean cg_callgrind_always_closes (const CgCallgrindReader *reader);
/* Returns whether the part closed the way its writer closes one. */
gboolean cg_callgrind_end_part (CgCallgrindReader *reader);

/* cg-callgrind-names.c */

void cg_name_table_clear (CgNameTable *table);
CgId cg_callgrind_read_any_name (CgCallgrindReader *reader, CgNameTable *table,
                                 const CgToken *name);
/* Notes what the functions that were added since the last call are spellings of. */
void cg_callgrind_note_spellings (CgCallgrindReader *reader);
CgId cg_callgrind_resolve_function (CgCallgrindReader *reader);
CgId cg_callgrind_resolve_callee (CgCallgrindReader *reader);

/* cg-callgrind-reader.c */

/* Returns the number of the current line, once all passages before it have been read. Call it
 * before using `sites`, `blocks` or `line_number`, and before any warning. */
guint64 cg_callgrind_catch_up (CgCallgrindReader *reader);

/* cg-xdebug-records.c */

/* Takes whole lines from @p, counts them, and returns where it stopped. */
const char *cg_callgrind_read_xdebug_records (CgCallgrindReader *reader, const char *p,
                                              const char *end);
