/* The body of a callgrind file: which function and file each passage of numbers is about. Nothing
 * here allocates for a line. */
#include "formats/callgrind/cg-callgrind-private.h"

#include "base/cg-error.h"
#include "formats/io/cg-lines.h"

#include <glib/gi18n.h>

/* With ids so high, the index of names is made large at once. */
#define MANY_NAMES 400000
#define N_TOKENS_AHEAD 32

typedef CgCallgrindReader Reader;

static inline CgNameTable *
get_table (Reader *reader, CgTokenKind kind)
{
  return kind < CG_TOKEN_FILE     ? &reader->function_names
         : kind < CG_TOKEN_OBJECT ? &reader->file_names
                                  : &reader->object_names;
}

/* Reads a known "(7)" here, and leaves every other form to the names file. */
CG_ALWAYS_INLINE CgId
read_name (Reader *reader, const CgToken *token)
{
  CgNameTable *table = get_table (reader, token->kind);

  if (token->has_id && table == &reader->function_names)
    reader->last_function_id = token->id;
  if (token->text == NULL
      && G_LIKELY (token->id < table->small.length
                   && table->small.items[token->id].string != CG_NONE))
    return table->small.items[token->id].string;
  return cg_callgrind_read_any_name (reader, table, token);
}

guint64
cg_callgrind_catch_up (Reader *reader)
{
  cg_relay_flush (&reader->relay);
  if (reader->is_record_over)
    cg_site_reader_drop_unfinished (&reader->sites);
  reader->line_number += reader->sites.n_lines;
  reader->sites.n_lines = 0;
  return reader->line_number;
}

static gboolean
enter_function (Reader *reader)
{
  if (G_UNLIKELY (reader->part == NULL) && !cg_callgrind_begin_part (reader))
    return FALSE;

  reader->function = cg_callgrind_resolve_function (reader);
  if (reader->log != NULL)
    {
      if (reader->invocation.function != CG_NONE)
        cg_invocation_log_add (reader->log, &reader->invocation, (guint) reader->events.length);
      reader->invocation = (CgInvocation){ .function = reader->function };
    }
  return TRUE;
}

static inline CgId
take_callee (Reader *reader)
{
  if (G_UNLIKELY (reader->callee_name == CG_NONE && reader->callee == CG_NONE))
    {
      cg_builder_warn (reader->builder, cg_callgrind_catch_up (reader),
                       _ ("This call has no “cfn=” line, and goes to an unknown function"));
      reader->callee_name = CG_EMPTY_STRING;
    }
  /* Without a new "cfn=", it is the same callee again. */
  if (reader->callee_name != CG_NONE)
    reader->callee = cg_callgrind_resolve_callee (reader);
  reader->callee_name = reader->callee_file = reader->callee_object = CG_NONE;
  return reader->callee;
}

/* Has the site reader read it, sooner or later. Its first line has been counted. */
CG_ALWAYS_INLINE void
send_passage (Reader *reader, CgSpan text, gboolean enters, CgId target_function, CgId target_file)
{
  const CgPassage passage = {
    .line_number = --reader->line_number,
    .function = reader->function,
    .file = reader->file,
    .target_function = target_function,
    .target_file = target_file,
    .length = (guint32) cg_span_length (text),
    .enters = enters != FALSE,
    .is_record_over = reader->is_record_over != FALSE,
  };

  reader->is_record_over = FALSE;
  if (G_UNLIKELY (reader->log != NULL))
    cg_site_reader_read (&reader->sites, &passage, text.start);
  else
    cg_passage_send (&reader->relay, passage, text.start);
}

static inline void
read_passage (Reader *reader, const CgToken *token)
{
  const gboolean enters = reader->function == CG_NONE;
  CgId target = CG_NONE, file = CG_NONE;

  if (enters && !enter_function (reader))
    return;
  if (token->kind == CG_TOKEN_CALL)
    target = take_callee (reader);
  else if (token->kind == CG_TOKEN_JUMP)
    {
      file = reader->jump_file != CG_NONE ? reader->jump_file : reader->file;
      target =
          reader->jump_name == CG_NONE
              ? reader->function
              : cg_symbols_add_function (reader->symbols, reader->jump_name, file, reader->object);
      reader->jump_name = reader->jump_file = CG_NONE;
    }
  send_passage (reader, token->span, enters, target, file);
}

static inline void
select_function (Reader *reader, CgId name)
{
  /* Python's lsprof writes "fi=" where "fl=" belongs. */
  if (G_UNLIKELY (!reader->has_home_file))
    reader->home_file = reader->file;
  reader->file = reader->home_file;
  reader->next_function = (CgSymbol){ name, reader->home_file, reader->object, CG_NONE };
  reader->function = CG_NONE;
  reader->has_functions = TRUE;
}

static inline void
read_token (Reader *reader, const CgToken *token)
{
  reader->line_number++;
  reader->is_record_over |= token->kind != CG_TOKEN_COST && token->kind != CG_TOKEN_BLANK;
  switch (token->kind)
    {
    case CG_TOKEN_FUNCTION:
      select_function (reader, read_name (reader, token));
      break;
    case CG_TOKEN_CALLEE:
      reader->callee_name = read_name (reader, token);
      break;
    case CG_TOKEN_JUMP_FUNCTION:
      reader->jump_name = read_name (reader, token);
      break;
    case CG_TOKEN_FILE:
      reader->file = reader->home_file = read_name (reader, token);
      reader->has_home_file = TRUE;
      break;
    case CG_TOKEN_INLINED_FILE:
      reader->file = read_name (reader, token);
      break;
    case CG_TOKEN_CALLEE_FILE:
      reader->callee_file = read_name (reader, token);
      break;
    case CG_TOKEN_JUMP_FILE:
      reader->jump_file = read_name (reader, token);
      break;
    case CG_TOKEN_OBJECT:
      reader->object = read_name (reader, token);
      break;
    case CG_TOKEN_CALLEE_OBJECT:
      reader->callee_object = read_name (reader, token);
      break;
    case CG_TOKEN_COST:
    case CG_TOKEN_CALL:
    case CG_TOKEN_JUMP:
      read_passage (reader, token);
      break;
    case CG_TOKEN_BLANK:
      break;
    case CG_TOKEN_HEADER:
      cg_callgrind_catch_up (reader);
      if (cg_span_length (token->span) > 0)
        cg_callgrind_read_header_line (reader, token->span.start, token->span.end);
      break;
    }
}

/* GCC drops a call that does nothing but prefetch, unless it is inlined early. */
CG_ALWAYS_INLINE void
prefetch_function_name (const Reader *reader, const CgToken *token)
{
  if (token->has_id && token->id < reader->function_names.small.length)
    __builtin_prefetch (&reader->function_names.small.items[token->id]);
  if (token->text != NULL)
    cg_symbols_prefetch (reader->symbols, token->hash);
}

/* Scans as many tokens as can be before the first is read. Returns the place after them. */
static inline const char *
scan_tokens (const Reader *reader, const char *p, const char *end, CgToken *tokens, gsize *n_tokens)
{
  /* A header can change what the next lines mean. Xdebug's tight loop starts after a passage. */
  const CgTokenKind first_to_stop =
      reader->writer == CG_WRITER_XDEBUG ? CG_TOKEN_COST : CG_TOKEN_HEADER;
  gboolean takes_jumps = reader->jump_name == CG_NONE && reader->jump_file == CG_NONE;
  CgToken *token = tokens;

  *n_tokens = 1;
  if (reader->header.command_may_continue)
    return cg_token_scan_header (token, p);
  do
    {
      p = cg_token_scan (token, p, end, takes_jumps);
      if (token->kind == CG_TOKEN_FUNCTION || token->kind == CG_TOKEN_CALLEE)
        prefetch_function_name (reader, token);
      else if (token->kind == CG_TOKEN_JUMP_FUNCTION || token->kind == CG_TOKEN_JUMP_FILE)
        takes_jumps = FALSE;
    }
  while ((token++)->kind < first_to_stop && p < end && token < tokens + N_TOKENS_AHEAD);
  *n_tokens = (gsize) (token - tokens);
  return p;
}

static void
read_lines (Reader *reader, const char *p, const char *end)
{
  if (reader->function_names.small.length > MANY_NAMES && !reader->expects_many_names)
    {
      cg_symbols_expect (reader->symbols, reader->function_names.small.length);
      reader->expects_many_names = TRUE;
    }
  while (p < end && G_LIKELY (reader->error == NULL))
    {
      CgToken tokens[N_TOKENS_AHEAD];
      gsize n_tokens;

      p = scan_tokens (reader, p, end, tokens, &n_tokens);
      for (gsize i = 0; i < n_tokens && G_LIKELY (reader->error == NULL); i++)
        read_token (reader, &tokens[i]);
      if (reader->log != NULL && p < end)
        p = cg_callgrind_read_xdebug_records (reader, p, end);
    }
}

static void
finish (Reader *reader, gboolean lacks_last_newline)
{
  const gboolean always_closes = cg_callgrind_always_closes (reader);
  const gboolean unfinished = cg_site_reader_drop_unfinished (&reader->sites);
  const gboolean closed = cg_callgrind_end_part (reader);
  const char *damage = NULL;

  if (!reader->has_functions && reader->has_unknown_lines && reader->error == NULL)
    cg_error_set_unknown_format (&reader->error);
  else if (!reader->has_parts && reader->error == NULL)
    g_set_error_literal (&reader->error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The file starts like a callgrind profile, but has no “events:” line"));
  else if (!closed && always_closes)
    damage = _ ("The file ends before its totals. It was cut short, or is still being written.");
  else if (!closed && !unfinished && lacks_last_newline && reader->writer != CG_WRITER_YAPPI)
    damage = _ ("The last line has no end, so the file may have been cut short");
  if (damage != NULL)
    cg_builder_warn_of_damage (reader->builder, reader->line_number, "%s", damage);
}

gboolean
cg_callgrind_read (const CgReading *reading, GError **error)
{
  CgInput *input = reading->input;
  CgBuilder *builder = reading->builder;
  Reader reader = {
    .builder = builder,
    .symbols = cg_builder_get_symbols (builder),
    .blocks = cg_builder_get_block_writer (builder),
    .cancellable = cg_input_get_cancellable (input),
    .next_function.name = CG_NONE,
    .callee_name = CG_NONE,
    .callee_file = CG_NONE,
    .callee_object = CG_NONE,
    .jump_name = CG_NONE,
    .jump_file = CG_NONE,
    .n_known_functions = cg_symbols_count_functions (cg_builder_get_symbols (builder)),
    .guessed_objects = g_hash_table_new (NULL, NULL),
    .function = CG_NONE,
    .callee = CG_NONE,
    .sites = { .builder = builder, .blocks = cg_builder_get_block_writer (builder) },
  };
  g_auto (CgLines) lines = { 0 };
  g_autoptr (GError) input_error = NULL;
  const char *start, *end;

  cg_callgrind_header_init (&reader);
  cg_relay_init (&reader.relay, cg_site_reader_read_batch, &reader.sites);
  cg_lines_init (&lines, input);
  while (reader.error == NULL && cg_builder_check_limits (builder, &reader.error)
         && cg_lines_next (&lines, &start, &end, &input_error))
    read_lines (&reader, start, end);
  cg_callgrind_catch_up (&reader);
  cg_relay_finish (&reader.relay);

  if (input_error != NULL && reader.has_parts
      && g_error_matches (input_error, CG_ERROR, CG_ERROR_DAMAGED))
    cg_builder_warn_of_damage (builder, reader.line_number + 1, "%s", input_error->message);
  else if (input_error != NULL)
    reader.error = g_steal_pointer (&input_error);
  if (reader.error == NULL)
    finish (&reader, lines.lacks_last_newline);

  cg_callgrind_header_clear (&reader);
  cg_name_table_clear (&reader.object_names);
  cg_name_table_clear (&reader.file_names);
  cg_name_table_clear (&reader.function_names);
  cg_vector_clear (&reader.events);
  cg_vector_clear (&reader.sites.costs);
  g_hash_table_unref (reader.guessed_objects);
  if (reader.error != NULL)
    g_propagate_error (error, reader.error);
  return reader.error == NULL;
}
