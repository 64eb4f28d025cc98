/* Collects the tables from the stream. */
#include "formats/firefox/cg-firefox-private.h"
#include "formats/json/cg-json-stops.h"

enum
{
  AT_META = CG_AT_FIREFOX,
  AT_VERSION,
  AT_INTERVAL,
  AT_PRODUCT,
  AT_THREADS,
  AT_THREAD,
  AT_NAME,
  AT_PROCESS,
  AT_PID,
  AT_TID,
  AT_WEIGHT_TYPE,
  AT_SCHEMA,
  AT_LIBRARIES,
  AT_LIBRARY,
  AT_SAMPLES,
  AT_STACKS,
  AT_FRAMES,
  AT_FUNCTIONS,
  AT_RESOURCES,
  AT_SOURCES,
  AT_CELL,
  AT_COLUMN, /* and one more for each further CgFirefoxColumn */
};

G_STATIC_ASSERT (AT_COLUMN + CG_FIREFOX_N_COLUMNS <= CG_JSON_MAX_STOPS);

/* clang-format off */
#define CELLS(column) { AT_COLUMN + (column), NULL, AT_CELL }
#define COLUMN(table, key, column) { table, key, AT_COLUMN + (column) }, CELLS (column)
#define TABLE(key, stop) { AT_THREAD, key, stop }, { CG_AT_SHARED, key, stop }
/* clang-format on */

static const CgJsonRoute routes[] = {
  { CG_AT_TOP, "meta", AT_META },
  { AT_META, "preprocessedProfileVersion", AT_VERSION },
  { AT_META, "interval", AT_INTERVAL },
  { AT_META, "product", AT_PRODUCT },
  { CG_AT_TOP, "threads", AT_THREADS },
  { AT_THREADS, cg_json_each_object, AT_THREAD },
  { AT_THREAD, "name", AT_NAME },
  { AT_THREAD, "processName", AT_PROCESS },
  { AT_THREAD, "pid", AT_PID },
  { AT_THREAD, "tid", AT_TID },
  { AT_THREAD, "samples", AT_SAMPLES },
  { AT_SAMPLES, "weightType", AT_WEIGHT_TYPE },
  { AT_SAMPLES, "schema", AT_SCHEMA },
  { CG_AT_TOP, "libs", AT_LIBRARIES },
  { AT_THREAD, "libs", AT_LIBRARIES },
  { AT_LIBRARIES, NULL, AT_LIBRARY },
  { AT_LIBRARY, "path", AT_COLUMN + CG_FIREFOX_LIBRARY_PATH },
  { AT_LIBRARY, "codeId", AT_COLUMN + CG_FIREFOX_LIBRARY_BUILD },
  TABLE ("stackTable", AT_STACKS),
  TABLE ("frameTable", AT_FRAMES),
  TABLE ("funcTable", AT_FUNCTIONS),
  TABLE ("resourceTable", AT_RESOURCES),
  TABLE ("sources", AT_SOURCES),
  TABLE ("stringArray", AT_COLUMN + CG_FIREFOX_STRINGS),
  CELLS (CG_FIREFOX_STRINGS),
  COLUMN (AT_SAMPLES, "stack", CG_FIREFOX_SAMPLE_STACK),
  COLUMN (AT_SAMPLES, "time", CG_FIREFOX_SAMPLE_TIME),
  COLUMN (AT_SAMPLES, "timeDeltas", CG_FIREFOX_SAMPLE_DELTA),
  COLUMN (AT_SAMPLES, "weight", CG_FIREFOX_SAMPLE_WEIGHT),
  COLUMN (AT_STACKS, "frame", CG_FIREFOX_STACK_FRAME),
  COLUMN (AT_STACKS, "prefix", CG_FIREFOX_STACK_PREFIX),
  COLUMN (AT_STACKS, "prefixOffset", CG_FIREFOX_STACK_PREFIX_OFFSET),
  COLUMN (AT_FRAMES, "func", CG_FIREFOX_FRAME_FUNCTION),
  COLUMN (AT_FRAMES, "line", CG_FIREFOX_FRAME_LINE),
  COLUMN (AT_FRAMES, "address", CG_FIREFOX_FRAME_ADDRESS),
  COLUMN (AT_FRAMES, "inlineDepth", CG_FIREFOX_FRAME_INLINE_DEPTH),
  COLUMN (AT_FRAMES, "lib", CG_FIREFOX_FRAME_LIBRARY),
  COLUMN (AT_FUNCTIONS, "name", CG_FIREFOX_FUNCTION_NAME),
  COLUMN (AT_FUNCTIONS, "fileName", CG_FIREFOX_FUNCTION_FILE),
  COLUMN (AT_FUNCTIONS, "source", CG_FIREFOX_FUNCTION_SOURCE),
  COLUMN (AT_FUNCTIONS, "resource", CG_FIREFOX_FUNCTION_RESOURCE),
  COLUMN (AT_RESOURCES, "name", CG_FIREFOX_RESOURCE_NAME),
  COLUMN (AT_RESOURCES, "lib", CG_FIREFOX_RESOURCE_LIBRARY),
  COLUMN (AT_SOURCES, "filename", CG_FIREFOX_SOURCE_FILE),
  { 0 },
};

CgFirefox *
cg_firefox_new (CgStacks *stacks, const CgReading *reading)
{
  return g_memdup2 (&(CgFirefox){ .stacks = stacks, .reading = reading }, sizeof (CgFirefox));
}

static void
clear_tables (CgFirefoxTables *tables)
{
  for (gsize column = 0; column < CG_FIREFOX_N_COLUMNS; column++)
    cg_vector_clear (&tables->columns[column]);
}

void
cg_firefox_free (CgFirefox *self)
{
  for (gsize i = 0; i < self->threads.length; i++)
    clear_tables (&self->threads.items[i]);
  clear_tables (&self->shared);
  cg_vector_clear (&self->threads);
  cg_vector_clear (&self->texts);
  g_free (self);
}

static CgId
keep_text (CgFirefox *self, const CgJsonValue *value)
{
  const CgSpan text = cg_json_get_text (value);

  return cg_texts_add (&self->texts, text.start, cg_span_length (text));
}

static CgCost
scan_cell (CgFirefox *self, const CgJsonValue *value)
{
  const gboolean is_fine =
      self->column >= CG_FIREFOX_SAMPLE_TIME && self->column <= CG_FIREFOX_SAMPLE_WEIGHT;

  return self->column == CG_FIREFOX_STRINGS
             ? keep_text (self, value)
             : cg_json_get_multiple (value, is_fine ? CG_FIREFOX_MILLION : 1);
}

static void
take_fact (CgFirefox *self, CgFirefoxTables *tables, const CgJsonValue *value)
{
  const guint stop = value->stop;
  CgId *field = stop == AT_PRODUCT       ? &self->product
                : stop == AT_NAME        ? &tables->name
                : stop == AT_PROCESS     ? &tables->process
                : stop == AT_PID         ? &tables->pid
                : stop == AT_TID         ? &tables->tid
                : stop == AT_WEIGHT_TYPE ? &tables->weight_type
                                         : NULL;

  if (field != NULL)
    *field = keep_text (self, value);
  else if (stop == AT_INTERVAL)
    self->interval = cg_json_get_multiple (value, CG_FIREFOX_MILLION);
  else if (stop >= AT_COLUMN + CG_FIREFOX_LIBRARY_PATH
           && tables->columns[stop - AT_COLUMN].length > 0)
    cg_vector_last (&tables->columns[stop - AT_COLUMN]) = keep_text (self, value);
  self->is_processed |= stop == AT_VERSION;
}

static void
take (gpointer data, const CgJsonValue *value)
{
  const guint stop = value->stop;
  const CgJsonToken token = value->token;
  CgFirefox *self = data;
  CgFirefoxTables *tables = self->is_in_thread ? &cg_vector_last (&self->threads) : &self->shared;

  if (stop == AT_CELL && token != CG_JSON_CLOSE)
    cg_vector_push (&tables->columns[self->column], scan_cell (self, value));
  else if (token == CG_JSON_STRING || token == CG_JSON_NUMBER)
    take_fact (self, tables, value);
  else if (token == CG_JSON_OPEN && stop == AT_THREAD)
    cg_vector_push (&self->threads, ((CgFirefoxTables){ 0 }));
  else if (token == CG_JSON_OPEN && stop >= AT_COLUMN)
    self->column = stop - AT_COLUMN;
  else if (token == CG_JSON_OPEN && stop == AT_LIBRARY)
    {
      cg_vector_push (&tables->columns[CG_FIREFOX_LIBRARY_PATH], 0);
      cg_vector_push (&tables->columns[CG_FIREFOX_LIBRARY_BUILD], 0);
    }
  if (stop == AT_THREAD)
    self->is_in_thread = token == CG_JSON_OPEN;
  self->is_raw |= stop == AT_SCHEMA;
}

CgJsonListener
cg_firefox_listen (CgFirefox *self)
{
  return (CgJsonListener){ routes, take, self };
}

gboolean
cg_firefox_was_found (const CgFirefox *self)
{
  return self->is_processed || self->is_raw;
}
