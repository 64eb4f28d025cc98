#include "cg-execution.h"

static CgExecution *
allocate (int n_functions, int length)
{
  CgExecution *self = g_malloc0 (sizeof *self + length * sizeof (CgCallRecord));

  self->n_functions = n_functions;
  self->length = length;
  self->calls[0] = (CgCallRecord){ .parent = -1, .own = 1 };
  return self;
}

static CgExecution *
sum_up (CgExecution *self)
{
  for (int i = self->length - 1; i >= 0; i--)
    {
      self->calls[i].inclusive += self->calls[i].own;
      if (i > 0)
        self->calls[self->calls[i].parent].inclusive += self->calls[i].inclusive;
    }
  return self;
}

CgExecution *
cg_execution_new_random (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  const int n_functions = g_rand_int_range (random, 2, CG_EXECUTION_MAX_FUNCTIONS + 1);
  CgExecution *self = allocate (n_functions, g_rand_int_range (random, 2, 8 << seed % 5));

  for (int i = 1; i < self->length; i++)
    {
      int parent = i - 1;

      while (parent > 0 && g_rand_boolean (random))
        parent = self->calls[parent].parent;
      self->calls[i].parent = parent;
      self->calls[i].function = g_rand_int_range (random, 1, n_functions);
      self->calls[i].own = g_rand_int_range (random, 1, 1000);
    }
  return sum_up (self);
}

CgExecution *
cg_execution_new_chain (int depth)
{
  CgExecution *self = allocate (4, depth);

  for (int i = 1; i < depth; i++)
    self->calls[i] = (CgCallRecord){ .parent = i - 1, .function = 1 + (i - 1) % 3, .own = 1 };
  return sum_up (self);
}

const char *
cg_execution_get_name (int function)
{
  static const char *const names[CG_EXECUTION_MAX_FUNCTIONS] = { "main", "f1", "f2", "f3",
                                                                 "f4",   "f5", "f6", "f7" };

  return names[function];
}

gboolean
cg_execution_is_under (const CgExecution *self, int call, int function)
{
  while (call >= 0 && self->calls[call].function != function)
    call = self->calls[call].parent;
  return call >= 0;
}

CgCost
cg_execution_sum_inclusive (const CgExecution *self, int function)
{
  CgCost sum = 0;

  for (int i = 0; i < self->length; i++)
    sum += cg_execution_is_under (self, i, function) ? self->calls[i].own : 0;
  return sum;
}

CgCost
cg_execution_sum_own (const CgExecution *self, int function, CgCost *n_calls)
{
  CgCost sum = 0;

  *n_calls = 0;
  for (int i = 0; i < self->length; i++)
    if (self->calls[i].function == function)
      {
        sum += self->calls[i].own;
        ++*n_calls;
      }
  return sum;
}

static void
write_name (const CgExecution *self, GString *text, const char *key, int call, gboolean levels)
{
  const CgCallRecord *record = &self->calls[call];

  g_string_append_printf (
      text, "%s=%s%s\n", key, cg_execution_get_name (record->function),
      levels && cg_execution_is_under (self, record->parent, record->function) ? "'2" : "");
}

/* A block for each invocation, as it returns. */
static char *
write_blocks (const CgExecution *self, const char *creator, gboolean levels)
{
  GString *text = g_string_new (NULL);
  g_autofree int *ends = g_new0 (int, self->length);

  for (int i = self->length - 1; i > 0; i--)
    {
      ends[i] = MAX (ends[i], i + 1);
      ends[self->calls[i].parent] = MAX (ends[self->calls[i].parent], ends[i]);
    }
  g_string_printf (text, "version: 1\ncreator: %s\ncmd: made-up\npositions: line\nevents: Time\n",
                   creator);
  for (int last = 0; last < self->length; last++)
    for (int call = last; call >= 0 && ends[call] == last + 1; call = self->calls[call].parent)
      {
        g_string_append (text, "\nfl=run.c\n");
        write_name (self, text, "fn", call, levels);
        g_string_append_printf (text, "1 %" G_GINT64_FORMAT "\n", self->calls[call].own);
        for (int child = call + 1; child < ends[call]; child = ends[child])
          {
            g_string_append (text, "cfl=run.c\n");
            write_name (self, text, "cfn", child, levels);
            g_string_append_printf (text, "calls=1 0\n2 %" G_GINT64_FORMAT "\n",
                                    self->calls[child].inclusive);
          }
      }
  g_string_append_printf (text, "\n%s: %" G_GINT64_FORMAT "\n",
                          *creator == 'x' ? "summary" : "totals", self->calls[0].inclusive);
  return g_string_free (text, FALSE);
}

char *
cg_execution_write_xdebug (const CgExecution *self)
{
  return write_blocks (self, "xdebug 3.2.0 (PHP 8.2.7)", FALSE);
}

char *
cg_execution_write_callgrind (const CgExecution *self, gboolean levels)
{
  return write_blocks (self, "callgrind-3.19.0", levels);
}
