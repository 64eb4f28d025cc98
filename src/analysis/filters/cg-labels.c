#include "analysis/filters/cg-labels.h"

/* Returns the string with the labels of a context's own cost, a line for each. */
static CgId
find_labels (const CgContext *contexts, CgId id)
{
  const CgId parent = contexts[id].parent;

  return parent != CG_NONE && contexts[parent].kind == CG_CONTEXT_LABELS ? contexts[parent].file
                                                                         : CG_EMPTY_STRING;
}

static void
clear_row (gpointer row)
{
  g_free (((CgLabelCost *) row)->label);
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const CgLabelCost *a = first, *b = second;

  return cg_labels_share_key (a->label, b->label) && a->cost != b->cost
             ? CG_COMPARE (b->cost, a->cost)
             : strcmp (a->label, b->label);
}

static void
add_set (CgLabelSplit *self, GHashTable *positions, const char *text, CgCost cost)
{
  g_auto (GStrv) labels = g_strsplit (text, "\n", -1);

  for (char **label = labels; *label != NULL; label++)
    {
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (positions, *label));
      CgLabelCost *row;

      if (number == 0)
        {
          const CgLabelCost new_row = { g_strdup (*label), 0 };

          number = g_array_append_val (self->rows, new_row)->len;
          g_hash_table_insert (positions, new_row.label, GUINT_TO_POINTER (number));
        }
      row = &g_array_index (self->rows, CgLabelCost, number - 1);
      row->cost = cg_cost_add (row->cost, cost);
    }
}

CgLabelSplit *
cg_label_split_new (CgProfile *profile, GBytes *parts, CgId event)
{
  CgLabelSplit *self = g_new0 (CgLabelSplit, 1);
  const guint8 *selected = g_bytes_get_data (parts, NULL);
  g_autoptr (GHashTable) positions = g_hash_table_new (g_str_hash, g_str_equal);
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  g_autofree CgCost *costs = g_new0 (CgCost, cg_symbols_count_strings (symbols));
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);

  self->rows = g_array_new (FALSE, FALSE, sizeof (CgLabelCost));
  g_array_set_clear_func (self->rows, clear_row);
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);
      const CgId column = selected[part] ? cg_records_find_column (records, event) : CG_NONE;

      for (gsize row = 0; column != CG_NONE && row < records->contexts.length; row++)
        {
          const CgId set = find_labels (contexts, records->contexts.items[row]);
          const CgCost cost = records->context_costs.items[row * records->columns.length + column];

          self->total = cg_cost_add (self->total, cost);
          costs[set] = cg_cost_add (costs[set], cost);
        }
    }
  for (CgId set = CG_EMPTY_STRING + 1; set < cg_symbols_count_strings (symbols); set++)
    if (costs[set] != 0)
      add_set (self, positions, cg_symbols_get_string (symbols, set), costs[set]);
  g_array_sort (self->rows, compare_rows);
  return self;
}

void
cg_label_split_free (CgLabelSplit *self)
{
  g_array_unref (self->rows);
  g_free (self);
}

gboolean
cg_profile_has_label (CgProfile *profile, const char *label)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);

  for (CgId id = 0; id < n_contexts; id++)
    if (contexts[id].kind == CG_CONTEXT_LABELS)
      {
        g_auto (GStrv) labels = g_strsplit (
            cg_symbols_get_string (cg_profile_get_symbols (profile), contexts[id].file), "\n", -1);

        if (g_strv_contains ((const char *const *) labels, label))
          return TRUE;
      }
  return FALSE;
}

static const char *
get_label (const GArray *filters, guint position)
{
  const CgFilter *filter = &g_array_index (filters, CgFilter, position);

  return filter->kind == CG_FILTER_LABEL ? filter->target->function.name : NULL;
}

static gboolean
is_chosen (const GArray *filters, const char *text)
{
  g_auto (GStrv) labels = g_strsplit (text, "\n", -1);

  for (guint i = 0; i < filters->len; i++)
    {
      gboolean has_value = get_label (filters, i) == NULL;

      for (guint j = 0; !has_value && j < filters->len; j++)
        has_value = get_label (filters, j) != NULL
                    && cg_labels_share_key (get_label (filters, i), get_label (filters, j))
                    && g_strv_contains ((const char *const *) labels, get_label (filters, j));
      if (!has_value)
        return FALSE;
    }
  return TRUE;
}

CgContextImage *
cg_contexts_select_labels (CgProfile *profile, const GArray *filters, CgBuilder *builder)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  CgContextImage *images = g_new0 (CgContextImage, (gsize) n_contexts + 1);

  /* The tree stays whole, so the ids do too. */
  for (CgId id = 0; id < n_contexts; id++)
    {
      const CgId set = find_labels (contexts, id);

      cg_builder_add_context (builder, &contexts[id]);
      images[id].context =
          set != CG_EMPTY_STRING && is_chosen (filters, cg_symbols_get_string (symbols, set))
              ? id
              : CG_NONE;
    }
  return images;
}
