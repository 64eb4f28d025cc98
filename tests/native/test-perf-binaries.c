/* Finding the binary that ran, and naming its code. */

#include "code/cg-binaries.h"
#include "render/code/cg-code-listing.h"
#include "support/cg-recording.h"

#define RECORD "perf record -q --no-bpf-event -e cpu-clock:u -o run.data "

#define SPIN                                                                                       \
  "#include <signal.h>\n#include <time.h>\n"                                                       \
  "static inline void step (void) { for (volatile int i = 0; i < ROUNDS; i++); }\n"                \
  "__attribute__ ((noinline)) static void spin (void) { step (); step (); }\n"                     \
  "static void on_signal (int number) { spin (); __asm__ volatile (\"\"); }\n"                     \
  "int main (void) {\n"                                                                            \
  "  struct timespec now;\n"                                                                       \
  "  signal (SIGUSR1, on_signal);\n"                                                               \
  "  while (clock () < CLOCKS_PER_SEC / 12) raise (SIGUSR1);\n"                                    \
  "  for (int i = 0; i < 400000; i++) clock_gettime (CLOCK_MONOTONIC_COARSE, &now);\n"             \
  "}\n"
#define BUILD "cc -O2 -g spin.c -o spin -DROUNDS="

static gboolean
record_spin (const char *before, const char *options)
{
  g_autofree char *all = g_strconcat ("-e cpu-clock:u ", options, NULL);

  if (!cg_test_can_record (all))
    return FALSE;
  cg_test_write ("spin.c", SPIN);
  g_free (cg_test_shell (BUILD "1000000 %s && " RECORD "%s ./spin", before, options));
  return TRUE;
}

/* Returns the warnings, and checks whether the inlined function has its name. */
static char *
load (const char *hint, gboolean may_download, gboolean has_names)
{
  g_autoptr (GFile) file = g_file_new_for_path (cg_test_scratch ("run.data"));
  const char *const hints[] = { hint != NULL ? cg_test_scratch (hint) : NULL, NULL };
  g_autoptr (CgDocument) document =
      cg_load (&file, 1, &(CgLoadOptions){ .binaries = hints, .may_download = may_download }, NULL);

  g_assert_cmpint (cg_symbols_find_string (cg_profile_get_symbols (document->profile), "step")
                       != CG_NONE,
                   ==, has_names);
  g_assert_cmpint (document->lacks_binaries, ==, !has_names);
  return cg_test_dup_warnings (document->profile);
}

static void
assert_warned (const char *hint, gboolean has_names, const char *pattern)
{
  g_autofree char *warnings = load (hint, FALSE, has_names);

  if (!g_pattern_match_simple (pattern, warnings))
    g_error ("The warnings are not like \"%s\": %s", pattern, warnings);
}

static void
test_unwinding (gconstpointer flags)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  const CgCost *inclusive;

  if (!record_spin (flags, "-F 20000 --call-graph dwarf,16384 -m 32M"))
    return;
  analysis = cg_test_analyse (cg_test_scratch ("run.data"), NULL);
  inclusive = analysis->figures->inclusive;
  g_assert_cmpint (inclusive[cg_test_find (analysis, "step")], >, analysis->figures->total / 2);
  g_assert_cmpint (inclusive[cg_test_find (analysis, "raise")], >=,
                   inclusive[cg_test_find (analysis, "on_signal")]);
  /* Through the signal frame, the stub and the vDSO, every stack gets to where the program began.
   */
  for (CgId function = 0; function < analysis->graph->n_functions; function++)
    if (analysis->graph->first_incoming[function] == analysis->graph->first_incoming[function + 1])
      {
        const char *object = cg_symbols_get_object (analysis->graph->symbols, function);

        g_assert_false (g_str_equal (object, "[vdso]"));
        g_assert_false (
            g_str_has_suffix (cg_symbols_get_name (analysis->graph->symbols, function), "@plt"));
      }
  g_assert_cmpint (inclusive[cg_test_find (analysis, "main")], >,
                   analysis->figures->total / 10 * 9);
}

static void
test_rebuilt (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgCodeListing) listing = NULL;

  if (!record_spin ("", ""))
    return;
  assert_warned (NULL, TRUE, "");
  g_free (cg_test_shell ("'%s' convert run.data -o run.callgaze; cp spin old; rm spin; " BUILD "7",
                         cg_test_get_cli ()));
  assert_warned (NULL, TRUE, "");
  g_free (cg_test_shell ("rm -r build-ids"));
  assert_warned (NULL, FALSE, "*/spin has *% of the cost and no names*another build*--binary*");
  assert_warned ("spin", FALSE, "*another build*");

  analysis = cg_test_analyse (cg_test_scratch ("run.callgaze"), NULL);
  listing =
      cg_code_listing_new (analysis, cg_test_find (analysis, "spin"), &(CgOrigin){ 0 }, FALSE);
  assert_contains (listing->remark, "another build");
  assert_warned ("old", TRUE, "");
  g_clear_pointer (&listing, cg_code_listing_unref);
  listing =
      cg_code_listing_new (analysis, cg_test_find (analysis, "spin"), &(CgOrigin){ 0 }, FALSE);
  g_assert_null (listing->remark);

  g_free (cg_test_shell ("rm spin"));
  assert_warned (NULL, FALSE, "*/spin has *% of the cost and no names, because it was not found*");
}

/* perf lists no build ids in a compressed recording. */
static void
test_rebuilt_without_build_id (void)
{
  if (!record_spin ("", "-z -B"))
    return;
  assert_warned (NULL, TRUE, "");
  g_free (cg_test_shell ("mkdir old; mv spin old; " BUILD "7"));
  assert_warned (NULL, FALSE, "*has changed since the recording*");
  assert_warned ("old", TRUE, "");
}

#define SPLIT                                                                                      \
  "&& mkdir away && objcopy --only-keep-debug spin away/spin.dbg && cp spin away/whole && "        \
  "strip spin && objcopy --add-gnu-debuglink=away/spin.dbg spin"

static void
test_stripped (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autofree char *name = NULL;

  if (!record_spin (SPLIT, "-N"))
    return;
  assert_warned (NULL, FALSE, "*/spin has no symbols for *% of the cost*debug*");
  name = cg_test_shell ("nm away/whole | sed -n 's/^0*\\(.*\\) t spin$/spin+0x\\1/p'");
  analysis = cg_test_analyse (cg_test_scratch ("run.data"), NULL);
  g_assert_cmpint (analysis->figures->self[cg_test_find_like (analysis, g_strchomp (name))], >,
                   analysis->figures->total / 2);
  assert_warned ("away/spin.dbg", TRUE, "");
  assert_warned ("away", TRUE, "");
  g_free (cg_test_shell ("mv away .debug"));
  assert_warned (NULL, TRUE, "");
}

typedef struct
{
  GSocketListener *listener;
  GCancellable *stop;
  char *request; /* how the one that is answered starts */
  GBytes *file;
  gint n_requests;
} Server;

static gpointer
serve (gpointer data)
{
  Server *self = data;

  for (GSocketConnection *connection;
       (connection = g_socket_listener_accept (self->listener, NULL, self->stop, NULL)) != NULL;
       g_object_unref (connection))
    {
      GOutputStream *out = g_io_stream_get_output_stream (G_IO_STREAM (connection));
      char request[4096] = "";
      gsize size;

      g_input_stream_read (g_io_stream_get_input_stream (G_IO_STREAM (connection)), request,
                           sizeof request - 1, NULL, NULL);
      g_atomic_int_inc (&self->n_requests);
      size = g_str_has_prefix (request, self->request) ? g_bytes_get_size (self->file) : 0;
      g_output_stream_printf (out, NULL, NULL, NULL,
                              "HTTP/1.1 %s\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n",
                              size > 0 ? "200 OK" : "404 Not Found", size);
      g_output_stream_write_all (out, g_bytes_get_data (self->file, NULL), size, NULL, NULL, NULL);
    }
  return NULL;
}

static void
test_debuginfod (void)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;
  g_autofree char *url = NULL;
  g_autofree char *warnings = NULL;
  Server server = { .listener = listener, .stop = stop };
  GThread *thread;

  if (!record_spin (SPLIT, "-N"))
    return;
  server.file = cg_test_read_bytes (cg_test_scratch ("away/spin.dbg"));
  server.request = cg_test_shell ("readelf -n spin | awk '/Build ID/ { printf \"GET /buildid/%%s/"
                                  "debuginfo \", $3 }'");
  g_assert_true (g_socket_listener_add_address (listener, any_port, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &address, NULL));
  url = g_strdup_printf ("http://127.0.0.1:%u",
                         g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));
  g_setenv ("DEBUGINFOD_URLS", "", TRUE);
  warnings = load (NULL, TRUE, FALSE);
  assert_contains (warnings, "DEBUGINFOD_URLS names no server");

  g_setenv ("DEBUGINFOD_URLS", url, TRUE);
  g_setenv ("DEBUGINFOD_CACHE_PATH", cg_test_scratch ("downloads"), TRUE);
  g_setenv ("no_proxy", "127.0.0.1", TRUE);
  thread = g_thread_new ("server", serve, &server);
  g_free (load (NULL, FALSE, FALSE));
  g_assert_cmpint (g_atomic_int_get (&server.n_requests), ==, 0);
  g_free (load (NULL, TRUE, TRUE));
  g_cancellable_cancel (stop);
  g_thread_join (thread);
  assert_warned (NULL, TRUE, "");
  g_unsetenv ("DEBUGINFOD_URLS");
  g_bytes_unref (server.file);
  g_free (server.request);
}

static void
list_functions (const char *program, GHashTable *functions)
{
  g_autoptr (CgBinary) binary = cg_binary_open (cg_test_scratch (program), NULL);
  CgCodeFrames frames = { 0 };
  gsize size;

  for (guint64 address = 0; address < 0x10000; address++)
    if (cg_binary_get_code (binary, address, &size) != NULL)
      cg_binary_list_frames (binary, address, &frames);
  for (gsize i = 0; i < frames.length; i++)
    if (g_str_equal (frames.items[i].function_file, cg_test_scratch ("names.cpp")))
      g_hash_table_add (functions, g_strdup (frames.items[i].function));
  cg_vector_clear (&frames);
}

/* Without optimisation nothing is inlined, and with it everything. */
static void
test_names (gconstpointer compiler)
{
  static const char *const wanted[] = {
    "main",
    "ns::twice(int)",
    "ns::twice(char const*, unsigned long)",
    "(anonymous namespace)::Box<3, true>::get() const",
    "main::{lambda(int)#1}::operator()(int) const",
    "main::{lambda(int)#2}::operator()(int) const",
    "run<main::{lambda(int)#1}>(main::{lambda(int)#1}&)",
    "run<main::{lambda(int)#2}>(main::{lambda(int)#2}&)",
  };
  g_autoptr (GHashTable) called = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) inlined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const char **names = NULL;

  if (g_str_has_prefix (compiler, "clang++") && !cg_test_has_program ("clang++"))
    return;
  cg_test_write (
      "names.cpp",
      "volatile int v;\n"
      "namespace ns { static void twice (const int i) { v = i; v = 1; }\n"
      "static void twice (const char *s, unsigned long n) { v = s[n]; v = 2; } }\n"
      "namespace { template <int N, bool B> struct Box { int get () const { return v + v; } }; }\n"
      "template <class F> void run (F &f) { f (v); v = 3; }\n"
      "int main (int, char **words) {\n"
      "  auto a = [] (int i) { ns::twice (i); };\n"
      "  auto b = [words] (int i) { ns::twice (*words, i); };\n"
      "  run (b); run (a); return Box<3, true> ().get ();\n}\n");
  g_free (
      cg_test_shell ("for level in 0 2; do %s -O$level -g -fPIE -pie names.cpp -o O$level; done",
                     (const char *) compiler));
  list_functions ("O0", called);
  list_functions ("O2", inlined);
  g_assert_cmpuint (g_hash_table_size (called), ==, G_N_ELEMENTS (wanted));
  g_assert_cmpuint (g_hash_table_size (inlined), ==, G_N_ELEMENTS (wanted));
  names = (const char **) g_hash_table_get_keys_as_array (inlined, NULL);
  for (gsize i = 0; names[i] != NULL; i++)
    if (!g_hash_table_contains (called, names[i]))
      g_error ("%s has another name when it is not inlined", names[i]);
  for (gsize i = 0; g_str_has_prefix (compiler, "g++") && i < G_N_ELEMENTS (wanted); i++)
    if (!g_hash_table_contains (inlined, wanted[i]))
      g_error ("No function is called %s", wanted[i]);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_data_func ("/perf-binaries/unwinding/eh-frame", "", test_unwinding);
  g_test_add_data_func ("/perf-binaries/unwinding/debug-frame",
                        "-no-pie -fno-asynchronous-unwind-tables", test_unwinding);
  g_test_add_func ("/perf-binaries/rebuilt", test_rebuilt);
  g_test_add_func ("/perf-binaries/rebuilt-without-build-id", test_rebuilt_without_build_id);
  g_test_add_func ("/perf-binaries/stripped", test_stripped);
  g_test_add_func ("/perf-binaries/debuginfod", test_debuginfod);
  g_test_add_data_func ("/perf-binaries/names/gcc", "g++", test_names);
  g_test_add_data_func ("/perf-binaries/names/split", "g++ -gsplit-dwarf", test_names);
  g_test_add_data_func ("/perf-binaries/names/type-units", "g++ -gdwarf-4 -fdebug-types-section",
                        test_names);
  g_test_add_data_func ("/perf-binaries/names/lto", "g++ -flto", test_names);
  g_test_add_data_func ("/perf-binaries/names/clang", "clang++", test_names);
  return g_test_run ();
}
