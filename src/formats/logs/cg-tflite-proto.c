#include "formats/logs/cg-tflite-proto.h"

#include "base/cg-error.h"
#include "formats/io/cg-protobuf.h"
#include "formats/logs/cg-tflite-blocks.h"

#include <glib/gi18n.h>

#define MAX_BYTES ((gsize) 256 << 20)

/* The numbers of the fields, for each message */
enum
{
  DATA_MODEL_NAME = 1,
  DATA_INITIALISATION,
  DATA_RUNS
};
enum
{
  MODEL_SUBGRAPH = 1,
  MODEL_DELEGATE
};
enum
{
  SUBGRAPH_NAME = 1,
  SUBGRAPH_INDEX,
  SUBGRAPH_OPERATOR,
  DELEGATE_OPERATOR = 2
};
enum
{
  OPERATOR_TYPE = 1,
  OPERATOR_TIMES,
  OPERATOR_CALLS = 4,
  OPERATOR_NAME
};
enum
{
  STATISTIC_SUM = 8,
  STATISTIC_COUNT
};

static void
replace_text (char **field, char *text)
{
  g_free (*field);
  *field = text;
}

static void
read_operator (CgVarintReader message, CgOperator *node)
{
  CgField field, statistic;

  while (cg_protobuf_next (&message, &field))
    if (field.number == OPERATOR_TYPE || field.number == OPERATOR_NAME)
      replace_text (field.number == OPERATOR_TYPE ? &node->type : &node->name,
                    cg_field_dup_string (&field));
    else if (field.number == OPERATOR_CALLS)
      node->calls = (CgCost) field.value;
    else
      while (field.number == OPERATOR_TIMES && cg_protobuf_next (&field.content, &statistic))
        if (statistic.number == STATISTIC_SUM)
          node->microseconds = (double) (gint64) statistic.value;
        else if (statistic.number == STATISTIC_COUNT)
          node->all_calls = (CgCost) statistic.value;
}

/* These return FALSE if the message is damaged. What is left of one that is cut short is read too.
 */
static gboolean
read_block (CgVarintReader message, CgOperatorBlock *block)
{
  CgField field;

  while (cg_protobuf_next (&message, &field))
    if (field.number == SUBGRAPH_NAME)
      replace_text (&block->name, cg_field_dup_string (&field));
    else if (field.number == (block->is_in_delegate ? DELEGATE_OPERATOR : SUBGRAPH_OPERATOR))
      read_operator (field.content, cg_operator_block_extend (block));
    else if (field.number == SUBGRAPH_INDEX)
      block->subgraph = (guint) field.value;
  cg_operator_block_divide_by_runs (block);
  return !message.failed;
}

static gboolean
read_model (CgVarintReader message, gboolean is_initialisation, GArray *blocks)
{
  gboolean is_whole = TRUE;
  CgField field;

  while (cg_protobuf_next (&message, &field) || field.content.next != field.content.end)
    if (field.number <= MODEL_DELEGATE && field.content.next != field.content.end)
      {
        CgOperatorBlock *block = cg_operator_blocks_extend (blocks);

        block->is_initialisation = is_initialisation;
        block->is_in_delegate = field.number == MODEL_DELEGATE;
        is_whole &= read_block (field.content, block);
      }
  return is_whole && !message.failed;
}

static gboolean
read_data (CgVarintReader message, GArray *blocks)
{
  gboolean is_whole = TRUE;
  CgField field;

  while (cg_protobuf_next (&message, &field) || field.content.next != field.content.end)
    if (field.number == DATA_INITIALISATION || field.number == DATA_RUNS)
      is_whole &= read_model (field.content, field.number == DATA_INITIALISATION, blocks);
  return is_whole && !message.failed;
}

/* It has no magic number, so it is known by an operator with a type, a name and calls. */
gboolean
cg_tflite_proto_recognise (const char *head, gsize length)
{
  g_autoptr (GArray) blocks = cg_operator_blocks_new ();

  if (*head == '\0' || strchr ("\x0a\x12\x1a", *head) == NULL)
    return FALSE;
  read_data (cg_protobuf_open (head, length), blocks);
  for (guint i = 0; i < blocks->len; i++)
    {
      const GArray *operators = g_array_index (blocks, CgOperatorBlock, i).operators;
      const CgOperator *first =
          operators->len > 0 ? &g_array_index (operators, CgOperator, 0) : NULL;

      if (first != NULL && first->type != NULL && first->name != NULL && first->all_calls > 0
          && g_ascii_isalpha (*first->type))
        return TRUE;
    }
  return FALSE;
}

gboolean
cg_tflite_proto_read (const CgReading *reading, GError **error)
{
  g_autoptr (GArray) blocks = cg_operator_blocks_new ();
  g_autoptr (GBytes) bytes = cg_reading_read_all (reading, MAX_BYTES, error);

  if (bytes == NULL)
    return FALSE;
  if (!read_data (cg_protobuf_open (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)),
                  blocks))
    cg_builder_warn_of_damage (reading->builder, 0,
                               _ ("The file is damaged or cut short, so operators may be missing"));
  cg_operator_blocks_build (blocks, reading->builder);
  return TRUE;
}

static CgOperatorBlock *
get_last (GArray *blocks)
{
  return &g_array_index (blocks, CgOperatorBlock, blocks->len - 1);
}

void
cg_tflite_proto_text_finish (CgTfliteProtoText *self, GArray *blocks)
{
  if (self->has_block)
    cg_operator_block_divide_by_runs (get_last (blocks));
  self->has_block = FALSE;
}

static void
read_text_field (const CgTfliteProtoText *self, const char *line, CgOperatorBlock *block)
{
  CgOperator *node = block->operators->len > 0
                         ? &g_array_index (block->operators, CgOperator, block->operators->len - 1)
                         : NULL;
  const char *value = strchr (line, ' ') != NULL ? strchr (line, ' ') + 1 : "";
  const gint64 number = g_ascii_strtoll (value, NULL, 10);
  g_autofree char *escaped =
      *value == '"' && strlen (value) >= 2 ? g_strndup (value + 1, strlen (value) - 2) : NULL;
  char **text = g_str_has_prefix (line, "subgraph_name:") ? &block->name
                : node == NULL                            ? NULL
                : g_str_has_prefix (line, "node_type:")   ? &node->type
                : g_str_has_prefix (line, "name:")        ? &node->name
                                                          : NULL;

  if (text != NULL && escaped != NULL)
    replace_text (text, g_str_has_suffix (escaped, "\\") ? g_steal_pointer (&escaped)
                                                         : g_strcompress (escaped));
  else if (g_str_has_prefix (line, "subgraph_index:"))
    block->subgraph = (guint) number;
  else if (node != NULL && g_str_has_prefix (line, "times_called:"))
    node->calls = number;
  else if (node != NULL && self->is_in_times && g_str_has_prefix (line, "sum:"))
    node->microseconds = (double) number;
  else if (node != NULL && self->is_in_times && g_str_has_prefix (line, "count:"))
    node->all_calls = number;
}

gboolean
cg_tflite_proto_text_read_line (CgTfliteProtoText *self, const char *line, GArray *blocks)
{
  if (self->depth == 0 && !g_str_equal (line, "init_profile {")
      && !g_str_equal (line, "runtime_profile {"))
    return FALSE;
  if (g_str_has_suffix (line, " {"))
    {
      self->is_in_times = g_str_has_prefix (line, "inference_microseconds");
      if (++self->depth == 1)
        self->is_initialisation = *line == 'i';
      else if (self->depth == 2)
        {
          cg_operator_blocks_extend (blocks)->is_initialisation = self->is_initialisation;
          get_last (blocks)->is_in_delegate = g_str_has_prefix (line, "delegate_profiles");
          self->has_block = TRUE;
        }
      else if (self->depth == 3 && self->has_block)
        cg_operator_block_extend (get_last (blocks));
    }
  else if (g_str_equal (line, "}") && --self->depth == 1)
    cg_tflite_proto_text_finish (self, blocks);
  else if (self->has_block)
    read_text_field (self, line, get_last (blocks));
  return TRUE;
}
