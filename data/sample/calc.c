/* The program behind the sample profile: a calculator with a slow symbol table.
 *
 *   gcc -g -O1 -fno-inline -fdebug-prefix-map=$PWD=. calc.c -o calc
 *   valgrind --tool=callgrind --cache-sim=yes --branch-sim=yes \
 *     --callgrind-out-file=callgrind.out.calc ./calc
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N_VARIABLES = 200, N_FORMULAS = 600, MAX_DEPTH = 4 };

typedef struct {
  char name[16];
  double value;
} Variable;

static Variable variables[N_VARIABLES];
static const char *cursor;

static double parse_sum(void);

static void define_variables(void) {
  for (int i = 0; i < N_VARIABLES; i++) {
    snprintf(variables[i].name, sizeof variables[i].name, "v%d", i);
    variables[i].value = 1 + i % 7;
  }
}

static double lookup(const char *name) {
  for (int i = 0; i < N_VARIABLES; i++)
    if (strcmp(variables[i].name, name) == 0)
      return variables[i].value;
  return 0;
}

static int accept(char wanted) {
  while (*cursor == ' ')
    cursor++;
  if (*cursor != wanted)
    return 0;
  cursor++;
  return 1;
}

static double parse_number(void) {
  char *end;
  double value = strtod(cursor, &end);

  cursor = end;
  return value;
}

static double parse_variable(void) {
  char name[16] = "";

  for (size_t i = 0; i + 1 < sizeof name && isalnum((unsigned char)*cursor); i++)
    name[i] = *cursor++;
  return lookup(name);
}

static double parse_factor(void) {
  double value;

  if (!accept('('))
    return isdigit((unsigned char)*cursor) ? parse_number() : parse_variable();
  value = parse_sum();
  accept(')');
  return value;
}

static double parse_product(void) {
  double value = parse_factor();

  while (accept('*'))
    value *= parse_factor();
  return value;
}

static double parse_sum(void) {
  double value = parse_product();

  while (accept('+'))
    value += parse_product();
  return value;
}

static double evaluate(const char *formula) {
  cursor = formula;
  return parse_sum();
}

static char *write_formula(char *out, int depth) {
  if (depth == 0 && rand() % 3 == 0)
    return out + sprintf(out, "v%d", rand() % N_VARIABLES);
  if (depth == 0)
    return out + sprintf(out, "%d.5", rand() % 10);
  *out++ = '(';
  out = write_formula(out, depth - 1);
  out = stpcpy(out, rand() % 2 ? " + " : " * ");
  out = write_formula(out, rand() % depth);
  return stpcpy(out, ")");
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_median(double *results) {
  qsort(results, N_FORMULAS, sizeof *results, compare);
  printf("median: %g\n", results[N_FORMULAS / 2]);
}

int main(void) {
  static double results[N_FORMULAS];
  char formula[1024];

  define_variables();
  for (int i = 0; i < N_FORMULAS; i++) {
    write_formula(formula, MAX_DEPTH);
    results[i] = evaluate(formula);
  }
  print_median(results);
  return 0;
}
