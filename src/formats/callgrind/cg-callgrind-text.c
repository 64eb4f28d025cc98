#include "formats/callgrind/cg-callgrind-text.h"

void
cg_callgrind_text_init (CgCallgrindText *self, const CgSymbols *symbols)
{
  *self = (CgCallgrindText){
    .text = g_string_new (NULL),
    .symbols = symbols,
    .named_objects = g_new0 (guint32, cg_symbols_count_strings (symbols)),
    .named_files = g_new0 (guint32, cg_symbols_count_strings (symbols)),
    .named_functions = g_new0 (guint32, cg_symbols_count_functions (symbols)),
  };
}

void
cg_callgrind_text_clear (CgCallgrindText *self)
{
  if (self->text != NULL)
    g_string_free (g_steal_pointer (&self->text), TRUE);
  g_clear_pointer (&self->named_objects, g_free);
  g_clear_pointer (&self->named_files, g_free);
  g_clear_pointer (&self->named_functions, g_free);
}

void
cg_callgrind_text_begin_part (CgCallgrindText *self, gboolean has_addresses)
{
  self->has_addresses = has_addresses;
  g_string_append_printf (self->text, "\npart: %u\n", ++self->part_number);
}

/* The format has no escapes, and a line break would start a record. */
void
cg_callgrind_text_add_line (CgCallgrindText *self, const char *key, const char *text)
{
  g_string_append (self->text, key);
  for (const char *p = text; *p != '\0'; p++)
    g_string_append_c (self->text, *p == '\n' || *p == '\r' ? ' ' : *p);
  g_string_append_c (self->text, '\n');
}

static void
append_name (CgCallgrindText *self, const char *key, CgId id, const char *name, gboolean is_known)
{
  g_string_append_printf (self->text, "%s=(%u)", key, id + 1);
  cg_callgrind_text_add_line (self, is_known ? "" : " ",
                              is_known        ? ""
                              : *name != '\0' ? name
                                              : "???");
}

static void
append_string (CgCallgrindText *self, const char *key, CgId string, guint32 *named)
{
  append_name (self, key, string, cg_symbols_get_string (self->symbols, string),
               named[string] == self->part_number);
  named[string] = self->part_number;
}

static void
append_function (CgCallgrindText *self, const char *object_key, const char *file_key,
                 const char *key, CgId function)
{
  append_string (self, object_key, self->symbols->functions.items[function].object,
                 self->named_objects);
  append_string (self, file_key, self->symbols->functions.items[function].file, self->named_files);
  append_name (self, key, function, cg_symbols_get_name (self->symbols, function),
               self->named_functions[function] == self->part_number);
  self->named_functions[function] = self->part_number;
}

void
cg_callgrind_text_enter (CgCallgrindText *self, CgId function)
{
  g_string_append_c (self->text, '\n');
  self->function = function;
  self->file =
      function != CG_NONE ? self->symbols->functions.items[function].file : CG_EMPTY_STRING;
  if (function != CG_NONE)
    append_function (self, "ob", "fl", "fn", function);
  else
    g_string_append (self->text, "ob=???\nfl=???\nfn=whole program\n");
}

static void
append_position (CgCallgrindText *self, CgPosition position)
{
  if (self->has_addresses)
    g_string_append_printf (self->text, "0x%" G_GINT64_MODIFIER "x ", position.address);
  g_string_append_printf (self->text, "%u", position.line);
}

void
cg_callgrind_text_add_site (CgCallgrindText *self, const CgSite *site)
{
  if (site->position.file != self->file)
    append_string (self, "fi", self->file = site->position.file, self->named_files);
  if (site->kind == CG_SITE_CALL)
    append_function (self, "cob", "cfi", "cfn", site->target_function);
  else if (site->kind != CG_SITE_COST)
    {
      if (site->target.file != self->file)
        append_string (self, "jfi", site->target.file, self->named_files);
      /* A jump cannot name an object, so it can only lead to a function that has its number. */
      if (site->target_function != self->function
          && self->named_functions[site->target_function] == self->part_number)
        append_name (self, "jfn", site->target_function, NULL, TRUE);
    }

  if (site->kind == CG_SITE_BRANCH)
    g_string_append_printf (self->text, "jcnd=%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " ",
                            site->taken, site->count);
  else if (site->kind != CG_SITE_COST)
    g_string_append_printf (self->text, "%s=%" G_GINT64_FORMAT " ",
                            site->kind == CG_SITE_CALL ? "calls" : "jump", site->count);
  if (site->kind != CG_SITE_COST)
    {
      append_position (self, site->target);
      g_string_append_c (self->text, '\n');
    }
  append_position (self, site->position);
  for (guint i = 0; i < site->n_costs; i++)
    g_string_append_printf (self->text, " %" G_GINT64_FORMAT, site->costs[i]);
  g_string_append_c (self->text, '\n');
}
