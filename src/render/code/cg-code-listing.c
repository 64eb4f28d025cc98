#include "render/code/cg-code-listing.h"

#include "base/cg-error.h"
#include "base/cg-text.h"
#include "code/cg-binaries.h"
#include "code/cg-disassembler.h"
#include "code/cg-elf-file.h"
#include "code/cg-source.h"
#include "model/cg-names.h"
#include "render/code/cg-code-listing-private.h"

#include <glib/gi18n.h>

/* Of a larger function, only what ran is decoded. */
#define MAX_FUNCTION_BYTES ((guint64) 256 << 10)
/* A function may be inlined into thousands of others. Past this, only what ran is listed. */
#define MAX_IDLE_ROWS 100000
#define MAX_READ_FILES 100
#define MAX_NAME_CHARS 90

typedef struct
{
  CgCodeListing *listing;
  const CgOrigin *origin;
  const CgSymbols *symbols;
  const CgSiteCost *next; /* the first site that has no row yet */
  const CgSiteCost *end;
  CgBinary *binary; /* both NULL without a binary */
  CgDisassembler *disassembler;
  GHashTable *sources; /* from a path to its CgSource, or NULL */
  const char *last_file;
  guint32 last_line;

  /* The evidence on whether it is the binary that ran */
  const char *build_id; /* NULL if the profile has none, and the rest must do */
  guint n_instructions;
  guint n_misplaced;
  guint n_other_lines;
} Lister;

static void
free_source (gpointer source)
{
  if (source != NULL)
    cg_source_free (source);
}

static void
add_line (Lister *self, CgPosition position, const char *file)
{
  g_autofree char *name = NULL;

  if (position.line == 0
      || (position.line == self->last_line
          && g_str_equal (cg_text_get_basename (file), cg_text_get_basename (self->last_file))))
    return;
  self->last_file = file;
  self->last_line = position.line;
  if (!g_hash_table_contains (self->sources, file)
      && g_hash_table_size (self->sources) < MAX_READ_FILES)
    g_hash_table_insert (self->sources, g_strdup (file), cg_source_find (self->origin, file, NULL));
  name = cg_text_for_bytes (cg_text_get_basename (file));
  cg_vector_push (&self->listing->rows,
                  ((CgCodeRow){ CG_CODE_LINE, position,
                                g_strstrip (g_strdelimit (
                                    cg_source_dup_line (g_hash_table_lookup (self->sources, file),
                                                        position.line),
                                    "\t", ' ')),
                                g_strdup_printf ("%s:%u", name, position.line),
                                .cost = CG_COST_UNKNOWN, .callee = CG_NONE }));
}

static void
add_site (Lister *self, gsize instruction, const CgSiteCost *site)
{
  CgCodeRow *row = &self->listing->rows.items[instruction];
  g_autofree char *count = cg_site_cost_describe_count (site);

  row->has_run = TRUE;
  if (site->kind == CG_SITE_COST)
    {
      row->cost = row->cost == CG_COST_UNKNOWN ? site->cost
                                               : cg_cost_add_unless_unknown (row->cost, site->cost);
      row->weight += site->weight;
    }
  else if (site->kind == CG_SITE_CALL)
    {
      const CgCodeRow call = { CG_CODE_CALL,
                               row->position,
                               cg_call_graph_dup_name (self->listing->figures->graph,
                                                       site->target_function),
                               g_steal_pointer (&count),
                               TRUE,
                               site->cost,
                               site->weight,
                               .callee = site->target_function };

      cg_vector_push (&self->listing->rows, call);
    }
  /* An indirect jump has several targets, and the first is the most frequent. */
  else if (row->remark == NULL)
    {
      row->jump_target = site->target.address;
      row->remark = self->binary != NULL && strstr (row->text, "0x") != NULL
                        ? g_steal_pointer (&count)
                        : g_strdup_printf (_ ("to %#llx · %s"),
                                           (unsigned long long) site->target.address, count);
    }
}

static char *
name_target (const Lister *self, CgInstruction *instruction)
{
  const char *symbol = instruction->is_call && instruction->target != 0
                           ? cg_binary_look_up (self->binary, instruction->target).function
                           : "";
  g_autofree char *text = g_steal_pointer (&instruction->text);
  g_autofree char *name = cg_text_for_name (symbol);
  g_autofree char *short_name = cg_text_shorten_name (name, MAX_NAME_CHARS);

  return *symbol != '\0' ? g_strdup_printf ("%s <%s>", text, short_name) : g_steal_pointer (&text);
}

/* Returns where the next instruction is, or 0 if that cannot be known. */
static guint64
add_instruction (Lister *self, guint64 address)
{
  CgInstruction instruction = { .size = 1 };
  const gboolean is_known =
      self->binary != NULL && cg_disassembler_decode (self->disassembler, address, &instruction);
  const CgCodeFrame place = self->binary != NULL ? cg_binary_look_up (self->binary, address)
                                                 : (CgCodeFrame){ "", "", "", 0 };
  const gboolean has_run =
      self->next < self->end && self->next->position.address - address < instruction.size;
  CgPosition position = has_run ? self->next->position : (CgPosition){ 0, CG_NONE, place.line };
  gsize row;

  position.address = address;
  if (has_run)
    {
      self->n_instructions++;
      self->n_misplaced += !is_known || self->next->position.address != address;
      self->n_other_lines += place.line != 0 && position.line != 0 && place.line != position.line;
    }
  add_line (self, position,
            has_run ? cg_symbols_get_string (self->symbols, position.file) : place.file);
  row = self->listing->rows.length;
  cg_vector_push (
      &self->listing->rows,
      ((CgCodeRow){ CG_CODE_INSTRUCTION, position,
                    is_known ? name_target (self, &instruction)
                             : g_strdup (self->binary != NULL ? _ ("(unknown instruction)") : ""),
                    .cost = CG_COST_UNKNOWN, .callee = CG_NONE,
                    .jump_target = instruction.is_call ? 0 : instruction.target }));
  for (; self->next < self->end && self->next->position.address - address < instruction.size;
       self->next++)
    add_site (self, row, self->next);
  return is_known ? address + instruction.size : 0;
}

/* Lists whole each symbol that has any of the cost, so that what never ran shows too. */
static void
list_rows (Lister *self)
{
  guint64 listed_until = 0;

  while (self->next < self->end)
    {
      guint64 address = self->next->position.address, size = 0;
      const guint64 start =
          self->binary != NULL ? cg_binary_find_function (self->binary, address, &size) : 0;
      const guint64 end = size <= MAX_FUNCTION_BYTES && self->listing->rows.length < MAX_IDLE_ROWS
                              ? start + size
                              : 0;

      if (end > address && start >= listed_until)
        address = start;
      do
        {
          listed_until = address + 1;
          address = add_instruction (self, address);
        }
      while (address != 0 && address < end);
    }
}

static void
clear_rows (CgCodeListing *self)
{
  for (gsize i = 0; i < self->rows.length; i++)
    {
      g_free (self->rows.items[i].text);
      g_free (self->rows.items[i].remark);
    }
  cg_vector_clear (&self->rows);
}

/* Samples, unlike counts, may fall inside an instruction. */
static gboolean
fits (const Lister *self)
{
  return self->n_misplaced
                 * (cg_profile_has_call_counts (self->listing->figures->graph->profile) ? 20 : 1)
             <= self->n_instructions
         && self->n_other_lines * 2 <= self->n_instructions;
}

static gboolean
list_with_binary (Lister self, const char *path, gboolean intel_syntax, GError **error)
{
  g_autoptr (CgBinary) binary = cg_binary_open (path, error);
  g_autoptr (CgDisassembler) disassembler =
      binary != NULL ? cg_disassembler_new (binary, intel_syntax, error) : NULL;
  gsize size;

  if (disassembler == NULL)
    return FALSE;
  if (!cg_binary_has_code (binary))
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
      return FALSE;
    }
  self.binary = binary;
  self.disassembler = disassembler;
  if ((self.build_id == NULL
       || cg_build_id_matches (self.build_id, cg_binary_get_build_id (binary)))
      && cg_binary_get_code (binary, self.next->position.address, &size) != NULL)
    list_rows (&self);
  if (self.n_instructions > 0 && (self.build_id != NULL || fits (&self)))
    return TRUE;
  clear_rows (self.listing);
  g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                       _ ("it is another build than the one that was profiled"));
  return FALSE;
}

static void
list_code (Lister *self, gboolean intel_syntax)
{
  const char *object = cg_symbols_get_object (self->symbols, self->listing->function);
  g_autofree char *name = cg_text_for_bytes (object);
  g_autoptr (GPtrArray) candidates = cg_paths_list_candidates (self->origin, object);
  g_autoptr (GError) reason =
      g_error_new_literal (CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));

  self->build_id = cg_symbols_get_build_id (
      self->symbols, self->symbols->functions.items[self->listing->function].object);
  cg_binaries_list_known (self->build_id, candidates);
  for (guint i = 0; i < candidates->len; i++)
    {
      g_autoptr (GError) failure = NULL;

      if (list_with_binary (*self, candidates->pdata[i], intel_syntax, &failure))
        {
          if (self->build_id == NULL && cg_path_is_newer (self->origin, candidates->pdata[i]))
            self->listing->remark = g_strdup_printf (
                _ ("%s is newer than the profile, so this may not be the code that ran."), name);
          return;
        }
      if (reason->code == CG_ERROR_NOT_FOUND)
        {
          g_error_free (reason);
          reason = g_steal_pointer (&failure);
        }
    }
  self->listing->lacks_binary = *object != '\0';
  self->listing->remark =
      *object != '\0'
          ? g_strdup_printf (_ ("The code of %s is not shown, because %s."), name, reason->message)
          : g_strdup (_ ("The profile does not say which binary this code is in."));
  list_rows (self);
}

CgCodeListing *
cg_code_listing_new (const CgAnalysis *analysis, CgId function, const CgOrigin *origin,
                     gboolean intel_syntax)
{
  CgCodeListing *self = g_atomic_rc_box_new0 (CgCodeListing);
  g_autoptr (CgSiteCosts) sites = cg_site_costs_new (analysis, function, CG_BY_ADDRESS);
  g_autoptr (GHashTable) sources =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_source);
  Lister lister = { self,
                    origin,
                    analysis->graph->symbols,
                    sites->rows.items,
                    sites->rows.items + sites->rows.length,
                    .sources = sources };

  self->figures = cg_figures_ref (sites->figures);
  self->analysis = cg_analysis_ref ((CgAnalysis *) analysis);
  self->function = function;
  self->heaviest_row = CG_NONE;
  while (lister.next < lister.end && lister.next->position.address == 0)
    lister.next++;
  if (lister.next < lister.end)
    list_code (&lister, intel_syntax);
  else
    self->remark = g_strdup (
        cg_profile_has_call_counts (analysis->profile)
            ? _ ("The profile has no costs for this function’s instructions. Callgrind records "
                 "them with --dump-instr=yes, and jumps with --collect-jumps=yes.")
            : _ ("The profile has no costs for this function’s instructions. A perf.data has them "
                 "where its binaries were found."));
  for (CgId row = 0; row < self->rows.length; row++)
    if (self->rows.items[row].weight
        > (self->heaviest_row != CG_NONE ? self->rows.items[self->heaviest_row].weight : 0))
      self->heaviest_row = row;
  cg_code_listing_add_arrows (self);
  return self;
}

CgCodeListing *
cg_code_listing_ref (CgCodeListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_listing (gpointer data)
{
  CgCodeListing *self = data;

  clear_rows (self);
  cg_figures_unref (self->figures);
  cg_analysis_unref (self->analysis);
  g_free (self->remark);
}

void
cg_code_listing_unref (CgCodeListing *self)
{
  g_atomic_rc_box_release_full (self, clear_listing);
}

static int
compare_instruction (gconstpointer address, gconstpointer element)
{
  const CgCodeRow *row = element;
  const int order = CG_COMPARE (*(const guint64 *) address, row->position.address);

  return order != 0 ? order : CG_COMPARE (CG_CODE_INSTRUCTION, row->kind);
}

CgPair
cg_code_listing_get_pair (const CgCodeListing *self, const CgCodeRow *row)
{
  return cg_site_cost_get_pair (
      &(CgSiteCost){ row->kind == CG_CODE_CALL ? CG_SITE_CALL : CG_SITE_COST, self->function,
                     .cost = row->cost, .other_cost = row->other_cost },
      self->figures);
}

const char *
cg_code_listing_get_mark (const CgCodeListing *self, const CgCodeRow *row)
{
  if (row->sides == CG_CODE_BOTH)
    return "";
  return (self->figures->comparison->own_side == CG_AFTER) == (row->sides == CG_CODE_ONLY_BASE)
             ? "−"
             : "+";
}

CgId
cg_code_listing_find (const CgCodeListing *self, guint64 address)
{
  const CgCodeRow *row = NULL;

  /* The base's rows lie between the others, and break the order of the addresses. */
  for (gsize i = 0; self->figures->comparison != NULL && i < self->rows.length; i++)
    if (self->rows.items[i].sides != CG_CODE_ONLY_BASE
        && compare_instruction (&address, &self->rows.items[i]) == 0)
      row = &self->rows.items[i];
  if (self->figures->comparison == NULL && self->rows.length > 0)
    row = bsearch (&address, self->rows.items, self->rows.length, sizeof *row, compare_instruction);
  return row != NULL ? (CgId) (row - self->rows.items) : CG_NONE;
}
