#include "cg-random-profile.h"

#include "analysis/events/cg-derived-events.h"
#include "cg-execution.h"
#include "model/cg-file-joining.h"

#define FIRST_FOREIGN 5
#define MAX_FILES 4
#define MAX_FILTERS 4

enum
{
  COST,
  TIMER,
  PEAK,
  SIGNED,
  N_COLUMNS
};

static CgIdentity
get_identity (int function)
{
  return (CgIdentity){ cg_execution_get_name (function), "",
                       function >= FIRST_FOREIGN ? "/usr/lib/libc.so.6" : "/home/ada/demo" };
}

static CgId
intern (CgSymbols *symbols, const char *text)
{
  return cg_symbols_intern (symbols, text, strlen (text));
}

static CgId
add_function (CgBuilder *builder, const CgExecution *run, int call, gboolean has_levels)
{
  CgSymbols *symbols = cg_builder_get_symbols (builder);
  const CgIdentity identity = get_identity (run->calls[call].function);
  const CgId object = intern (symbols, identity.object);
  const CgId function =
      cg_symbols_add_function (symbols, intern (symbols, identity.name), CG_EMPTY_STRING, object);
  g_autofree char *name = g_strconcat (identity.name, "'2", NULL);
  CgId nested;

  if (!has_levels
      || !cg_execution_is_under (run, run->calls[call].parent, run->calls[call].function))
    return function;
  nested = cg_symbols_add_function (symbols, intern (symbols, name), CG_EMPTY_STRING, object);
  cg_symbols_set_canonical (symbols, nested, function, TRUE);
  return nested;
}

static void
add_stacks (CgBuilder *builder, const CgExecution *run, GRand *random, gboolean has_counts)
{
  const CgId file = intern (cg_builder_get_symbols (builder), "demo.c");
  g_autofree CgId *contexts = g_new (CgId, (gsize) run->length);

  for (int i = 0; i < run->length; i++)
    {
      const CgCallRecord *call = &run->calls[i];
      const CgCost costs[N_COLUMNS] = { call->own, call->inclusive, call->own % 7,
                                        call->own % 90 - 30 };
      CgContext context = { CG_NONE, add_function (builder, run, i, FALSE),
                            .kind = CG_CONTEXT_FRAME };

      if (i > 0)
        {
          context.parent = contexts[call->parent];
          context.line = (guint32) g_rand_int_range (random, 0, 3);
          context.file = context.line > 0 ? file : CG_EMPTY_STRING;
          context.kind =
              g_rand_int_range (random, 0, 4) == 0 ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME;
        }
      contexts[i] = cg_builder_add_context (builder, &context);
      cg_builder_add_context_cost (builder, contexts[i], has_counts ? 1 : 0, costs);
    }
  cg_builder_set_has_call_counts (builder, has_counts);
}

static void
add_graph (CgBuilder *builder, const CgExecution *run, CgRandomShape shape, guint n_columns)
{
  CgBlockWriter *writer = cg_builder_get_block_writer (builder);
  g_autofree CgCost *signed_sums = g_new0 (CgCost, (gsize) run->length);

  for (int i = run->length; i-- > 0;)
    {
      const CgCallRecord *call = &run->calls[i];
      const CgCost own[N_COLUMNS] = { call->own, call->inclusive, call->own % 7,
                                      call->own % 90 - 30 };
      const CgCost excess = shape == CG_RANDOM_OVERPAID && call->own % 3 == 0 ? 900 : 0;
      const CgCost under[N_COLUMNS] = { call->inclusive + excess, call->inclusive, 0,
                                        signed_sums[i] += own[SIGNED] };
      const CgId function = add_function (builder, run, i, shape == CG_RANDOM_LEVELS);

      cg_block_writer_enter (writer, function);
      cg_block_writer_add (
          writer,
          &(CgSite){ .position.line = (guint32) i + 1, .costs = own, .n_costs = n_columns });
      if (i == 0)
        break;
      signed_sums[call->parent] += signed_sums[i];
      cg_block_writer_enter (writer,
                             add_function (builder, run, call->parent, shape == CG_RANDOM_LEVELS));
      cg_block_writer_add (writer, &(CgSite){ .kind = CG_SITE_CALL,
                                              .costs = under,
                                              .n_costs = n_columns,
                                              .target_function = function,
                                              .count = 1 });
    }
}

static void
state_costs (CgBuilder *builder, CgPart *part, const CgExecution *run)
{
  for (int i = 0; i < run->length; i++)
    if (!cg_execution_is_under (run, run->calls[i].parent, run->calls[i].function))
      {
        CgCost costs[N_COLUMNS] = { run->calls[i].inclusive, run->calls[i].inclusive };

        for (int k = i; k < run->length && (k == i || run->calls[k].parent >= i); k++)
          costs[SIGNED] += run->calls[k].own % 90 - 30;
        cg_records_state_inclusive (cg_part_get_records (part),
                                    add_function (builder, run, i, FALSE), costs);
      }
}

static void
add_file (CgBuilder *builder, guint32 seed, CgRandomShape shape)
{
  static const char *const names[N_COLUMNS] = { "cost", "timer", "peak", "signed" };
  static const CgEventKind kinds[N_COLUMNS] = { CG_EVENT_SUMMED, CG_EVENT_INCLUSIVE, CG_EVENT_POINT,
                                                CG_EVENT_SUMMED };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree CgExecution *run = cg_execution_new_random (seed);
  g_autofree char *label = g_strdup_printf ("File %u", seed);
  const guint n_columns = seed % MAX_FILES == 1 ? SIGNED : N_COLUMNS;
  CgId events[N_COLUMNS];
  CgPart *part;

  for (guint i = 0; i < n_columns; i++)
    {
      CgEventType *event = cg_profile_get_event (
          cg_builder_get_profile (builder), events[i] = cg_builder_add_event (builder, names[i]));

      cg_event_type_set_kind (event, kinds[i]);
      cg_event_type_set_unit (event, i == SIGNED ? CG_UNIT_BYTES : CG_UNIT_SECONDS,
                              i == SIGNED               ? 1
                              : g_rand_boolean (random) ? 1e-3
                                                        : 1e-6);
    }
  cg_part_set_label (part = cg_builder_begin_part (builder, events, n_columns), label);
  if (shape == CG_RANDOM_STATED)
    state_costs (builder, part, run);
  if (shape == CG_RANDOM_STACKS || (shape == CG_RANDOM_MIXED && g_rand_boolean (random)))
    add_stacks (builder, run, random, shape == CG_RANDOM_STACKS);
  else
    add_graph (builder, run, shape, n_columns);
}

/* With an @order of 0 they stay as they are. */
static void
shuffle (guint32 *numbers, int n, guint32 order)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (order);

  for (int i = n - 1; order != 0 && i > 0; i--)
    {
      const int other = g_rand_int_range (random, 0, i + 1);
      const guint32 number = numbers[i];

      numbers[i] = numbers[other];
      numbers[other] = number;
    }
}

CgProfile *
cg_random_profile_new (guint32 seed, CgRandomShape shape, guint32 order)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  const int n_files = 1 + (int) (seed % MAX_FILES);
  CgFileJoining joining = { 0 };
  guint32 seeds[MAX_FILES];

  for (guint32 i = 0; i < MAX_FILES; i++)
    seeds[i] = seed * MAX_FILES + i;
  shuffle (seeds, n_files, order);
  cg_builder_set_format (builder, "made-up");
  for (int i = 0; i < n_files; i++)
    {
      cg_file_joining_begin (&joining, builder);
      add_file (builder, seeds[i], shape);
      cg_file_joining_end (&joining, builder);
    }
  cg_builder_define_event (builder, "sum", "cost + 2 signed", NULL);
  cg_builder_define_event (builder, "half", "cost / 2", NULL);
  cg_builder_define_event (builder, "ratio", "signed / cost", NULL);
  cg_derived_events_add (builder);
  return cg_builder_finish (builder, NULL);
}

static void
add_filter (CgViewState *state, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  const CgFilterKind kind = (CgFilterKind) g_rand_int_range (random, 0, CG_FILTER_HIDE_PATTERN + 1);
  const int function = g_rand_int_range (random, 1, CG_EXECUTION_MAX_FUNCTIONS);
  g_autoptr (CgTarget) target = cg_target_new (
      &(CgTarget){ .kind = CG_TARGET_FUNCTION, .function = get_identity (function) });

  if (kind == CG_FILTER_FOLD_PATTERN || kind == CG_FILTER_HIDE_PATTERN)
    cg_filters_add_pattern (&state->filters, kind, cg_execution_get_name (function));
  else if (kind >= CG_FILTER_COLLAPSE_RECURSION)
    cg_filters_switch (&state->filters, kind, TRUE);
  else
    cg_filters_add (&state->filters, kind, target);
}

CgViewState *
cg_random_state_new (guint32 seed, guint32 order)
{
  CgViewState *state = cg_view_state_new ();
  const int n_filters = (int) (seed % (MAX_FILTERS + 1));
  guint32 seeds[MAX_FILTERS];

  for (guint32 i = 0; i < MAX_FILTERS; i++)
    seeds[i] = seed * MAX_FILTERS + i;
  shuffle (seeds, n_filters, order);
  for (int i = 0; i < n_filters; i++)
    add_filter (state, seeds[i]);
  return state;
}
