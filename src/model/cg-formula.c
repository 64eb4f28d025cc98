/* A formula is parsed by the shunting-yard method: values are emitted as they come, and an
 * operator waits until one of no higher rank follows. The result is in postfix order, and is
 * evaluated on a small stack. Nothing recurses, so no text decides the depth of the C stack. */
#include "model/cg-formula.h"

#include "base/cg-error.h"
#include "base/cg-vector.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DEPTH 128

/* The functions come in the order of `function_names`, and the operators in that of "+-*" and "/".
 */
typedef enum
{
  OP_MIN,
  OP_MAX,
  OP_ABS,
  OP_SQRT,
  OP_BRACKET,
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_NEGATE,
  OP_NUMBER,
  OP_NAME,
} Op;

static const char *const function_names[] = { "min", "max", "abs", "sqrt" };

typedef struct
{
  Op op;
  guint index; /* of a name; for a waiting function, its commas so far */
  double number;
  CgFormulaSpan span;
} Step;

struct _CgFormula
{
  char *text;
  GPtrArray *names;
  CG_VECTOR (Step) steps; /* in postfix order */
};

typedef struct
{
  CgFormula *formula;
  const char *next;
  CG_VECTOR (Step) waiting;
  gboolean wants_value;
  const char *fault;
  CgFormulaSpan span; /* of the latest token */
} Parser;

static gboolean
is_name_character (gunichar c)
{
  return c == '_' || g_unichar_isalnum (c);
}

static int
get_rank (Op op)
{
  return op <= OP_BRACKET ? 0 : op <= OP_SUBTRACT ? 1 : op <= OP_DIVIDE ? 2 : 3;
}

static void
take (Parser *self, const char *end)
{
  self->span = (CgFormulaSpan){ (gsize) (self->next - self->formula->text),
                                (gsize) (end - self->formula->text) };
  self->next = end;
}

static void
emit (Parser *self, Op op, guint index, double number)
{
  cg_vector_push (&self->formula->steps, ((Step){ op, index, number, self->span }));
}

static void
postpone (Parser *self, Op op)
{
  /* Each waiting step holds at most one value back, which bounds the stack of an evaluation. */
  if (self->waiting.length + 2 >= MAX_DEPTH)
    self->fault = _ ("The formula nests too deeply");
  cg_vector_push (&self->waiting, ((Step){ .op = op, .span = self->span }));
  self->wants_value = TRUE;
}

static void
emit_waiting (Parser *self, int least_rank)
{
  while (self->waiting.length > 0 && get_rank (cg_vector_last (&self->waiting).op) >= least_rank)
    emit (self, self->waiting.items[--self->waiting.length].op, 0, 0);
}

/* Takes ownership of @name. */
static void
emit_name (Parser *self, char *name)
{
  GPtrArray *names = self->formula->names;
  guint index = names->len;

  if (g_ptr_array_find_with_equal_func (names, name, g_str_equal, &index))
    g_free (name);
  else
    g_ptr_array_add (names, name);
  emit (self, OP_NAME, index, 0);
}

static void
read_quoted_name (Parser *self)
{
  GString *name = g_string_new (NULL);
  const char *p = self->next + 1;

  for (; *p != '\0' && (*p != '"' || p[1] == '"'); p += *p == '"' ? 2 : 1)
    g_string_append_c (name, *p);
  if (*p == '\0')
    self->fault = _ ("This quotation mark is never closed");
  take (self, *p != '\0' ? p + 1 : p);
  emit_name (self, g_string_free (name, FALSE));
}

static void
read_word (Parser *self)
{
  const char *end = self->next;
  g_autofree char *word = NULL;

  while (is_name_character (g_utf8_get_char (end)))
    end = g_utf8_next_char (end);
  word = g_strndup (self->next, (gsize) (end - self->next));
  take (self, end);
  end += strspn (end, " ");
  if (*end != '(')
    {
      emit_name (self, g_steal_pointer (&word));
      return;
    }
  self->next = end + 1;
  for (Op op = 0; op < G_N_ELEMENTS (function_names); op++)
    if (g_str_equal (word, function_names[op]))
      {
        postpone (self, op);
        return;
      }
  self->fault =
      _ ("The functions are min, max, abs and sqrt. Put a name with brackets in quotation marks.");
}

static void
read_value (Parser *self)
{
  const char first = *self->next;

  self->wants_value = FALSE;
  if (g_ascii_isdigit (first) || (first == '.' && g_ascii_isdigit (self->next[1])))
    {
      char *end;
      const double number = g_ascii_strtod (self->next, &end);

      take (self, end);
      emit (self, OP_NUMBER, 0, number);
    }
  else if (first == '"')
    read_quoted_name (self);
  else if (is_name_character (g_utf8_get_char (self->next)))
    read_word (self);
  else
    {
      take (self, g_utf8_next_char (self->next));
      if (first == '(' || first == '-')
        postpone (self, first == '(' ? OP_BRACKET : OP_NEGATE);
      else
        self->fault = _ ("An event or a number belongs here");
    }
}

/* At a comma or a closing bracket. */
static void
end_argument (Parser *self, gboolean is_last)
{
  Step *open;

  emit_waiting (self, 1);
  open = self->waiting.length > 0 ? &cg_vector_last (&self->waiting) : NULL;
  if (open == NULL || (!is_last && open->op > OP_MAX))
    {
      self->fault =
          is_last
              ? _ ("This bracket was never opened")
              : _ ("A comma only separates the arguments of min and max. Write 1.5 with a point.");
      return;
    }
  if (open->op <= OP_MAX ? open->index++ > 0 : open->op != OP_BRACKET)
    emit (self, open->op, 0, 0);
  self->waiting.length -= is_last ? 1 : 0;
  self->wants_value = !is_last;
}

static void
read_operator (Parser *self)
{
  static const char operators[] = "+-*/";
  const char symbol = *self->next;
  const char *found = strchr (operators, symbol);

  take (self, g_utf8_next_char (self->next));
  if (found != NULL)
    {
      const Op op = (Op) (OP_ADD + (found - operators));

      emit_waiting (self, get_rank (op));
      postpone (self, op);
    }
  else if (symbol == ',' || symbol == ')')
    end_argument (self, symbol == ')');
  else
    self->fault =
        _ ("One of + - * / belongs here. Put a name with other signs in quotation marks.");
}

static void
read_formula (Parser *self)
{
  while (self->fault == NULL && *(self->next += strspn (self->next, " \t\r\n")) != '\0')
    (self->wants_value ? read_value : read_operator) (self);
  if (self->fault != NULL)
    return;
  emit_waiting (self, 1);
  if (self->wants_value)
    self->fault = _ ("The formula ends where an event or a number belongs");
  else if (self->waiting.length > 0)
    {
      self->span = cg_vector_last (&self->waiting).span;
      self->fault = _ ("This bracket is never closed");
    }
}

CgFormula *
cg_formula_parse (const char *text, CgFormulaSpan *culprit, GError **error)
{
  g_autoptr (CgFormula) self = g_new0 (CgFormula, 1);
  Parser parser = { self, .wants_value = TRUE };

  parser.next = self->text = g_strdup (text);
  self->names = g_ptr_array_new_with_free_func (g_free);
  if (strlen (text) > CG_FORMULA_MAX_BYTES)
    parser.fault = _ ("The formula, with those that it uses, is longer than 20 kB");
  read_formula (&parser);
  cg_vector_clear (&parser.waiting);
  if (parser.fault == NULL)
    return g_steal_pointer (&self);
  if (culprit != NULL)
    *culprit = parser.span;
  g_set_error_literal (error, CG_ERROR, CG_ERROR_FORMULA, parser.fault);
  return NULL;
}

void
cg_formula_free (CgFormula *self)
{
  g_free (self->text);
  g_ptr_array_unref (self->names);
  cg_vector_clear (&self->steps);
  g_free (self);
}

guint
cg_formula_count_names (const CgFormula *self)
{
  return self->names->len;
}

const char *
cg_formula_get_name (const CgFormula *self, guint position)
{
  return self->names->pdata[position];
}

CgFormulaSpan
cg_formula_locate_name (const CgFormula *self, guint position)
{
  gsize i = 0;

  while (self->steps.items[i].op != OP_NAME || self->steps.items[i].index != position)
    i++;
  return self->steps.items[i].span;
}

const char *
cg_formula_get_text (const CgFormula *self)
{
  return self->text;
}

static gboolean
is_unary (Op op)
{
  return op == OP_NEGATE || op == OP_ABS || op == OP_SQRT;
}

/* A unary step takes @b. */
static double
calculate (Op op, double a, double b)
{
  switch (op)
    {
    case OP_NEGATE:
      return -b;
    case OP_ABS:
      return fabs (b);
    case OP_SQRT:
      return sqrt (b);
    case OP_ADD:
      return a + b;
    case OP_SUBTRACT:
      return a - b;
    case OP_MULTIPLY:
      return a * b;
    case OP_DIVIDE:
      return b != 0 ? a / b : NAN;
    default:
      return isnan (a) || isnan (b) ? NAN : op == OP_MIN ? MIN (a, b) : MAX (a, b);
    }
}

/* The same for what kind of value results: 0 a constant, 1 a linear one, NAN any other. */
static double
classify (Op op, double a, double b)
{
  switch (op)
    {
    case OP_NEGATE:
      return b;
    case OP_ADD:
    case OP_SUBTRACT:
      return a == b ? a : NAN;
    case OP_MULTIPLY:
      return a + b <= 1 ? a + b : NAN;
    case OP_DIVIDE:
      return b == 0 ? a : NAN;
    default:
      return a == 0 && b == 0 ? 0 : NAN;
    }
}

/* Without @values, it classifies. */
static double
run (const CgFormula *self, const double *values)
{
  double stack[MAX_DEPTH];
  double top = 0;
  gsize depth = 0;

  for (gsize i = 0; i < self->steps.length; i++)
    {
      const Step *step = &self->steps.items[i];

      if (step->op >= OP_NUMBER)
        {
          stack[depth++] = top;
          top = values == NULL        ? step->op == OP_NAME
                : step->op == OP_NAME ? values[step->index]
                                      : step->number;
        }
      else
        top = (values != NULL ? calculate : classify) (
            step->op, is_unary (step->op) || depth == 0 ? 0 : stack[--depth], top);
    }
  return top;
}

double
cg_formula_evaluate (const CgFormula *self, const double *values)
{
  const double value = run (self, values != NULL ? values : &(const double){ 0 });

  return isfinite (value) ? value : NAN;
}

gboolean
cg_formula_is_linear (const CgFormula *self)
{
  return run (self, NULL) == 1;
}

char *
cg_formula_substitute (const CgFormula *self, const char *const *replacements)
{
  GString *text = g_string_new (NULL);
  gsize done = 0;

  for (gsize i = 0; i < self->steps.length && text->len <= CG_FORMULA_MAX_BYTES; i++)
    {
      const Step *step = &self->steps.items[i];

      if (step->op != OP_NAME || replacements[step->index] == NULL)
        continue;
      g_string_append_printf (text, "%.*s(%s)", (int) (step->span.start - done), self->text + done,
                              replacements[step->index]);
      done = step->span.end;
    }
  return g_string_free (g_string_append (text, self->text + done), FALSE);
}

char *
cg_formula_quote (const char *name)
{
  g_autoptr (GString) text = g_string_new (name);
  gboolean is_plain = *name != '\0' && !g_ascii_isdigit (*name);

  for (const char *p = name; *p != '\0'; p = g_utf8_next_char (p))
    is_plain &= is_name_character (g_utf8_get_char (p));
  g_string_replace (text, "\"", "\"\"", 0);
  return is_plain ? g_strdup (name) : g_strdup_printf ("\"%s\"", text->str);
}
