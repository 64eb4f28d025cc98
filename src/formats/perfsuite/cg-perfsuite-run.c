#include "formats/perfsuite/cg-perfsuite-run.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct
{
  const char *element;
  CgInfoField field;
} fields[] = {
  { "hostname", CG_INFO_HOST },
  { "domainname", CG_INFO_DOMAIN },
  { "pid", CG_INFO_PID },
  { "thread", CG_INFO_THREAD },
  { "username", CG_INFO_USER },
  { "command", CG_INFO_COMMAND },
  { "annotation", CG_INFO_ANNOTATION },
  { "usertime", CG_INFO_USER_SECONDS },
  { "systemtime", CG_INFO_SYSTEM_SECONDS },
  { "clockspeed", CG_INFO_CLOCK_MHZ },
};

static const struct
{
  const char *element;
  const char *label;
  const char *unit;
} details[] = {
  { "cpucount", N_ ("Processors"), "" },
  { "vendor", N_ ("Processor vendor"), "" },
  { "brand", N_ ("Processor"), "" },
  { "family", N_ ("Processor family"), "" },
  { "model", N_ ("Processor model"), "" },
  { "cpuidinfo", N_ ("CPUID"), "" },
  { "revision", N_ ("Processor revision"), "" },
  { "memoryinfo", N_ ("Memory"), " MB" },
  { "syspagesize", N_ ("Page size"), " KB" },
  { "maxrss", N_ ("Peak resident memory"), " MB" },
  { "maxvm", N_ ("Peak virtual memory"), " MB" },
};

void
cg_perfsuite_run_init (CgPerfsuiteRun *self)
{
  *self = (CgPerfsuiteRun){ cg_execution_info_new (),
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
}

void
cg_perfsuite_run_clear (CgPerfsuiteRun *self)
{
  g_clear_pointer (&self->info, cg_execution_info_free);
  g_clear_pointer (&self->values, g_hash_table_unref);
}

static const char *
get (const CgPerfsuiteRun *self, const char *key)
{
  const char *value = g_hash_table_lookup (self->values, key);

  return value != NULL ? value : "";
}

static gboolean
has (const CgPerfsuiteRun *self, const char *key, const char *value)
{
  return g_ascii_strcasecmp (get (self, key), value) == 0;
}

void
cg_perfsuite_run_start (CgPerfsuiteRun *self, const char *element, const char **attributes)
{
  if (g_str_equal (element, "cache") || g_str_equal (element, "tlb"))
    g_hash_table_remove_all (self->values);
  for (; *attributes != NULL; attributes += 2)
    g_hash_table_insert (self->values, g_strconcat (element, "@", attributes[0], NULL),
                         g_strdup (attributes[1]));
}

static gboolean
set_field (const CgPerfsuiteRun *self, CgInfoField field, const char *text)
{
  const char type = *cg_info_fields[field].type;
  char *end;
  const double number = g_ascii_strtod (text, &end);
  gint64 integer;

  if (*text == '\0')
    return TRUE;
  if (type == 's')
    cg_execution_info_set (self->info, field, g_variant_new_string (text));
  else if (type == 'd' && *end == '\0' && isfinite (number))
    cg_execution_info_set (self->info, field, g_variant_new_double (number));
  else if (type == 'x' && g_ascii_string_to_signed (text, 10, 0, G_MAXINT64, &integer, NULL))
    cg_execution_info_set (self->info, field, g_variant_new_int64 (integer));
  else
    return FALSE;
  return TRUE;
}

/* "Fri Oct 30 21:44:25 2015", in English whatever the locale, and without a zone. */
static gboolean
set_date (const CgPerfsuiteRun *self, const char *text)
{
  static const char months[] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
  g_auto (GStrv) pieces = g_regex_split_simple (
      "^\\w{3} +([A-Z][a-z]{2}) +(\\d\\d?) +(\\d\\d:\\d\\d:\\d\\d) +(\\d{4})$", text, 0, 0);
  const char *month = g_strv_length (pieces) > 4 ? strstr (months, pieces[1]) : NULL;
  g_autofree char *date =
      month != NULL ? g_strdup_printf ("%s-%02d-%s%sT%s", pieces[4], (int) (month - months) / 4 + 1,
                                       pieces[2][1] == '\0' ? "0" : "", pieces[2], pieces[3])
                    : NULL;

  return date != NULL && set_field (self, CG_INFO_DATE, date);
}

/* Takes ownership of both. */
static void
take_detail (const CgPerfsuiteRun *self, char *label, char *text)
{
  if (self->info->details->len < 2 * CG_MAX_DETAILS)
    cg_execution_info_add_detail (self->info, label, text);
  g_free (label);
  g_free (text);
}

static char *
finish_with_ways (const CgPerfsuiteRun *self, GString *text)
{
  if (has (self, "associativity@type", "full"))
    g_string_append (text, _ (", fully associative"));
  else if (*get (self, "associativity") != '\0')
    g_string_append_printf (text, _ (", %s-way"), get (self, "associativity"));
  return g_string_free (text, FALSE);
}

static void
add_cache (const CgPerfsuiteRun *self)
{
  const guint64 level = g_ascii_strtoull (get (self, "cache@level"), NULL, 10);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s %s", get (self, "size"),
                   has (self, "size@units", "") ? "KB" : get (self, "size@units"));
  if (*get (self, "linesize") != '\0')
    g_string_append_printf (text, _ (", lines of %s B"), get (self, "linesize"));
  if (level >= 1 && level <= 3 && self->info->fields[CG_INFO_L1_LINE + level - 1] == NULL)
    set_field (self, (CgInfoField) (CG_INFO_L1_LINE + level - 1), get (self, "linesize"));
  take_detail (
      self,
      g_strdup_printf (_ ("L%s cache (%s)"), get (self, "cache@level"), get (self, "cache@type")),
      finish_with_ways (self, text));
}

static void
add_tlb (const CgPerfsuiteRun *self)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s entries"), get (self, "entries"));
  take_detail (
      self, g_strdup_printf (_ ("L%s TLB (%s)"), get (self, "tlb@level"), get (self, "tlb@type")),
      finish_with_ways (self, text));
}

static void
add_composed_detail (const CgPerfsuiteRun *self, const char *element, const char *text)
{
  if (g_str_equal (element, "cache"))
    add_cache (self);
  else if (g_str_equal (element, "tlb"))
    add_tlb (self);
  else if (g_str_equal (element, "exitcode"))
    take_detail (self,
                 g_strdup (has (self, "exitcode@type", "signal") ? _ ("Ended by signal")
                                                                 : _ ("Exit status")),
                 g_strdup (text));
  else if (g_str_equal (element, "loadavgs"))
    take_detail (
        self, g_strdup (_ ("Load average")),
        g_strdup_printf (_ ("%s to %s"), get (self, "loadavgs@min"), get (self, "loadavgs@max")));
  else if (g_str_equal (element, "maxload"))
    take_detail (self,
                 g_strdup_printf (has (self, "maxload@unit", "minutes")
                                      ? _ ("Highest load over %s min")
                                      : _ ("Highest load over %s s"),
                                  get (self, "maxload@interval")),
                 g_strdup (text));
  else if (g_str_equal (element, "hwpceventdata") && has (self, "hwpceventdata@multiplexed", "yes"))
    take_detail (
        self, g_strdup (_ ("Counters")),
        g_strdup (_ ("Multiplexed, so the counts are estimates, and poor ones for a short run")));
}

gboolean
cg_perfsuite_run_end (CgPerfsuiteRun *self, const char *element, const char *text)
{
  g_hash_table_insert (self->values, g_strdup (element), g_strdup (text));
  add_composed_detail (self, element, text);
  if (g_str_equal (element, "date") || g_str_equal (element, "starttime"))
    return set_date (self, text);
  if (g_str_equal (element, "wallclock"))
    return set_field (
        self, has (self, "wallclock@units", "seconds") ? CG_INFO_WALL_SECONDS : CG_INFO_WALL_TICKS,
        text);
  if (g_str_equal (element, "domainname") && g_str_equal (text, "(none)"))
    return TRUE;
  if (g_str_equal (element, "command"))
    set_field (self, CG_INFO_MD5, get (self, "command@md5sum"));
  for (gsize i = 0; i < G_N_ELEMENTS (details) && *text != '\0'; i++)
    if (g_str_equal (element, details[i].element))
      take_detail (self, g_strdup (_ (details[i].label)),
                   g_strconcat (text, details[i].unit, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    if (g_str_equal (element, fields[i].element))
      return set_field (self, fields[i].field, text);
  return TRUE;
}

char *
cg_perfsuite_run_dup_label (const CgPerfsuiteRun *self)
{
  g_autofree char *host = cg_execution_info_dup_text (self->info, CG_INFO_HOST);
  g_autofree char *pid = cg_execution_info_dup_text (self->info, CG_INFO_PID);
  g_autofree char *thread = cg_execution_info_dup_text (self->info, CG_INFO_THREAD);

  if (host == NULL || pid == NULL)
    return NULL;
  return thread != NULL ? g_strdup_printf (_ ("%s, process %s, thread %s"), host, pid, thread)
                        : g_strdup_printf (_ ("%s, process %s"), host, pid);
}
