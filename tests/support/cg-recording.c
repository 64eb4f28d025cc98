#include "cg-recording.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

char *
cg_test_shell (const char *format, ...)
{
  g_autofree char *command = NULL;
  g_autofree char *script = NULL;
  va_list arguments;

  va_start (arguments, format);
  command = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_setenv ("PERF_BUILDID_DIR", cg_test_scratch ("build-ids"), TRUE);
  script = g_strconcat ("perf () { command perf --buildid-dir \"$PERF_BUILDID_DIR\" \"$@\"; }\n"
                        "unset DEBUGINFOD_URLS; cd \"$0\" || exit\n",
                        command, NULL);
  return run_program (0, "sh", "-c", script, cg_test_scratch (""));
}

gboolean
cg_test_can_record (const char *options)
{
  g_autofree char *status = cg_test_shell (
      "perf record -qBN --no-bpf-event %s -o try true >/dev/null 2>&1; echo $?", options);

  if (g_str_equal (status, "0\n"))
    return TRUE;
  g_test_skip_printf ("perf is missing, or this kernel does not let it record with %s", options);
  return FALSE;
}

gboolean
cg_test_has_program (const char *name)
{
  g_autofree char *path = g_find_program_in_path (name);

  if (path == NULL)
    g_test_skip_printf ("%s is not installed", name);
  return path != NULL;
}

CgAnalysis *
cg_test_analyse_event (const char *path, const char *event, gboolean folds_inlined)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  state->event = g_strdup (event);
  cg_filters_switch (&state->filters, CG_FILTER_FOLD_INLINED, folds_inlined);
  return cg_test_analyse (path, state);
}

CgId
cg_test_find_like (const CgAnalysis *analysis, const char *pattern)
{
  CgId found = CG_NONE;

  for (CgId function = 0; function < analysis->graph->n_functions; function++)
    if (analysis->graph->present[function]
        && g_pattern_match_simple (pattern,
                                   cg_symbols_get_name (analysis->graph->symbols, function)))
      {
        if (found != CG_NONE)
          g_error ("Several functions are like %s", pattern);
        found = function;
      }
  if (found == CG_NONE)
    g_error ("No function is like %s", pattern);
  return found;
}

char *
cg_test_dup_warnings (CgProfile *profile)
{
  GString *text = g_string_new (NULL);
  guint n_warnings;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_warnings);

  for (guint i = 0; i < n_warnings; i++)
    g_string_append_printf (text, "%s\n", warnings[i].message);
  return g_string_free (text, FALSE);
}

void
cg_test_refuse_perf (void)
{
  struct sock_filter steps[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, G_STRUCT_OFFSET (struct seccomp_data, nr)),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };

  if (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
    syscall (SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC,
             &(struct sock_fprog){ G_N_ELEMENTS (steps), steps });
}
