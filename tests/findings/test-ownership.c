/* Whose code a function is, in each language, and how marks correct the guess. */
#include "analysis/ownership/cg-ownership.h"
#include "support/cg-test.h"

#define OWN CG_OWNER_USER
#define LIB CG_OWNER_LIBRARY
#define RUN CG_OWNER_RUNTIME

typedef struct
{
  CgOwner owner;
  const char *name;
  const char *file;
  const char *object;
} Case;

static const Case cases[] = {
  { OWN, "lookup", "./calc.c", "/home/ann/calc" },
  { OWN, "rand", "/home/ann/dice.c", "/home/ann/dice" },
  { OWN, "sort.part.0", "", "/home/ann/calc" },
  { OWN, "parse", "", "/home/ann/build/libparse.so" },
  { LIB, "__strcmp_avx2", "", "/usr/lib/x86_64-linux-gnu/libc.so.6" },
  { LIB, "memcpy", "", "/home/ann/static" },
  { LIB, "strcmp@plt", "", "/home/ann/calc" },
  { LIB, "msort_with_tmp.part.0", "./stdlib/./stdlib/msort.c", "" },
  { RUN, "do_lookup_x", "", "/usr/lib/ld-linux-x86-64.so.2" },
  { CG_OWNER_KERNEL, "schedule", "", "[kernel.kallsyms]" },
  { CG_OWNER_KERNEL, "schedule_[k]", "", "" },

  { OWN, "std::vector<shop::Order> shop::load<int>(int)", "", "/srv/orders" },
  { OWN, "shop::Stats<std::string, double>::add(std::string const&, double)", "", "/srv/orders" },
  { OWN, "(anonymous namespace)::split(std::string)", "", "/srv/orders" },
  { OWN, "bool shop::operator< <int>(int, std::string)", "", "/srv/orders" },
  { LIB, "void std::__introsort_loop<shop::Order*, long>(shop::Order*, long)", "", "/srv/orders" },
  { LIB, "shop::Order* std::__find_if<shop::Order*>(shop::Order*)", "orders.cpp", "/srv/orders" },
  { LIB, "_ZNSt6vectorIiSaIiEE9push_backERKi", "", "/srv/orders" },
  { LIB, "operator new(unsigned long)", "", "/srv/orders" },
  { LIB, "operator++", "/usr/include/c++/12/bits/stl_iterator.h", "/srv/orders" },
  { OWN, "core::Engine::run()", "/srv/core/engine.cpp", "/srv/game" },

  { OWN, "<words::Index as core::fmt::Display>::fmt", "", "/srv/words" },
  { OWN, "<T as words::Shape>::area", "", "/srv/words" },
  { LIB, "<alloc::vec::Vec<words::Row> as core::ops::drop::Drop>::drop", "", "/srv/words" },
  { LIB, "<&T as core::fmt::Debug>::fmt", "", "/srv/words" },
  { LIB, "hashbrown::raw::RawTable<T>::reserve_rehash", "", "/srv/words" },
  { LIB, "rare::go", "/home/ann/.cargo/registry/src/x/rare-1.0.0/src/lib.rs", "/srv/words" },

  { OWN, "main.valid", "/srv/shop/main.go", "/srv/shop/shop" },
  { OWN, "github.com/ann/shop/cart.(*Cart).Add", "/home/ann/go/src/shop/cart.go", "" },
  { LIB, "regexp/syntax.(*compiler).inst", "/opt/go/src/regexp/syntax/compile.go", "" },
  { LIB, "github.com/lib/pq.open", "/home/ann/go/pkg/mod/github.com/lib/pq@v1.2.0/conn.go", "" },
  { RUN, "runtime.mallocgc", "/usr/local/go/src/runtime/malloc.go", "" },

  { OWN, "work", "/home/ann/demo.py", "" },
  { OWN, "work (demo.py:7)", "", "" },
  { LIB, "decode (json/decoder.py:337)", "", "" },
  { LIB, "dot", "C:\\Python\\Lib\\site-packages\\numpy\\core.py", "" },
  { LIB, "<built-in method builtins.sorted>", "~", "" },
  { RUN, "_find_and_load", "<frozen importlib._bootstrap>", "" },

  { OWN, "path.resolve", "/app/srv.js", "" },
  { OWN, "JS:*clone /app/srv.js:2:15", "", "/tmp/perf-7.map" },
  { LIB, "JS:*map /app/node_modules/lodash/map.js:2:15", "", "/tmp/perf-7.map" },
  { LIB, "readFileSync", "node:fs", "" },
  { RUN, "processImmediate", "node:internal/timers", "" },
  { RUN, "(garbage collector)", "", "" },

  { OWN, "Cart->add", "/srv/src/Cart.php", "" },
  { LIB, "Acme\\slug", "/srv/vendor/acme/s.php", "" },
  { LIB, "php::in_array", "php:internal", "" },

  { OWN, "com.harbour.Dock.unload", "Dock.java", "" },
  { LIB, "java.util.HashMap.put", "HashMap.java", "" },
  { LIB, "org/apache/commons/Pool.borrow_[j]", "", "" },
};

/* A profile of that one function. */
static CgAnalysis *
analyse (const char *name, const char *file, const char *object)
{
  g_autofree char *text = g_strdup_printf ("events: Ir\nob=(1) %s\nfl=(1) %s\nfn=(1) %s\n1 5\n",
                                           *object ? object : "???", *file ? file : "???", name);

  return cg_test_analyse_text (text);
}

static CgOwner
judge (const Case *function, const char *mine, const char *not_mine)
{
  g_autoptr (CgAnalysis) analysis = analyse (function->name, function->file, function->object);
  g_auto (GStrv) marks = g_strsplit (mine, " ", -1);
  g_auto (GStrv) other_marks = g_strsplit (not_mine, " ", -1);
  g_autoptr (CgOwnership) ownership = cg_ownership_dup (analysis->profile, marks, other_marks);

  return cg_ownership_get_owner (ownership, analysis->entry);
}

static void
test_languages (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    if (judge (&cases[i], "", "") != cases[i].owner)
      g_test_fail_printf ("%s is %s", cases[i].name, cg_owner_names[judge (&cases[i], "", "")]);
}

static void
test_marks (void)
{
  const Case own = { OWN, "int shop::json::read<int>(int)", "/srv/ext/json/read.cpp",
                     "/srv/libj.so" };
  const Case installed = { LIB, "merge", "/usr/lib/python3/dist-packages/bzrlib/merge.py", "" };

  g_assert_cmpint (judge (&own, "", "shop::"), ==, LIB);
  g_assert_cmpint (judge (&own, "", "/srv/ext/"), ==, LIB);
  g_assert_cmpint (judge (&own, "", "ext/json/"), ==, LIB);
  g_assert_cmpint (judge (&own, "", "libj"), ==, LIB);
  g_assert_cmpint (judge (&own, "", "json:: xt/json/"), ==, OWN);
  g_assert_cmpint (judge (&own, "shop::json::", "shop::"), ==, OWN);
  g_assert_cmpint (judge (&own, "shop::", "shop::json::"), ==, LIB);
  g_assert_cmpint (judge (&installed, "bzrlib/", ""), ==, OWN);
}

static void
test_marks_change (void)
{
  g_autoptr (CgAnalysis) analysis = analyse ("shop::load", "", "");
  g_auto (GStrv) marks = g_strsplit ("shop::", " ", -1);
  g_autoptr (CgOwnership) plain = cg_ownership_dup (analysis->profile, NULL, NULL);
  g_autoptr (CgOwnership) same = cg_ownership_dup (analysis->profile, NULL, NULL);
  g_autoptr (CgOwnership) marked = cg_ownership_dup (analysis->profile, NULL, marks);

  g_assert_true (plain == same);
  g_assert_true (cg_ownership_is_mine (plain, analysis->entry));
  g_assert_false (cg_ownership_is_mine (marked, analysis->entry));
}

static void
test_traits (void)
{
  static const struct
  {
    const char *name;
    const char *module;
    gboolean is_plumbing;
    gboolean is_unnamed;
  } traits[] = {
    { "__libc_start_main@@GLIBC_2.34", "a.c", TRUE, FALSE },
    { "void std::__invoke_impl<void, F>(std::__invoke_other, F&&)", "std", TRUE, FALSE },
    { "runtime.main", "runtime", TRUE, FALSE },
    { "main", "a.c", FALSE, FALSE },
    { "0x000000000001ab70", "a.c", FALSE, TRUE },
    { "<words::Index as core::fmt::Display>::fmt", "words", FALSE, FALSE },
    { "github.com/ann/shop/cart.(*Cart).Add", "github.com/ann/shop/cart", FALSE, FALSE },
    { "main.main.func1", "main", FALSE, FALSE },
    { "main.valid", "main", FALSE, FALSE },
    { "com.harbour.Dock.unload", "com.harbour", FALSE, FALSE },
    { "App\\Cart->add", "App", FALSE, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (traits); i++)
    {
      g_autoptr (CgAnalysis) analysis = analyse (traits[i].name, "/srv/a.c", "");
      g_autoptr (CgOwnership) ownership = cg_ownership_dup (analysis->profile, NULL, NULL);
      g_autofree char *module = cg_ownership_dup_module (ownership, analysis->entry);

      g_assert_cmpstr (module, ==, traits[i].module);
      g_assert_cmpint (cg_ownership_is_plumbing (ownership, analysis->entry), ==,
                       traits[i].is_plumbing);
      g_assert_cmpint (cg_ownership_is_unnamed (ownership, analysis->entry), ==,
                       traits[i].is_unnamed);
    }
}

static void
test_built_in (void)
{
  g_autoptr (CgAnalysis) script =
      cg_test_analyse_text ("events: Ir\nfn=Array::sort\n1 5\nfl=a.rb\nfn=run\n1 5\n");
  g_autoptr (CgAnalysis) native =
      cg_test_analyse_text ("events: Ir\nfn=Array::sort\n1 5\nfl=a.cpp\nfn=run\n1 5\n");
  g_autoptr (CgOwnership) of_script = cg_ownership_dup (script->profile, NULL, NULL);
  g_autoptr (CgOwnership) of_native = cg_ownership_dup (native->profile, NULL, NULL);

  g_assert_false (cg_ownership_is_mine (of_script, cg_test_find (script, "Array::sort")));
  g_assert_true (cg_ownership_is_mine (of_native, cg_test_find (native, "Array::sort")));
}

/* No name, however its brackets lie, makes a module that is not text of its own. */
static void
test_odd_names (void)
{
  static const char *const pieces[] = { "<",    ">",  "(",   ")",    "{", "::",       " ",
                                        " as ", ".",  "/",   "a",    "B", "operator", "->",
                                        "[",    ":1", "JS:", "py::", "&" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgOwnership) ownership = NULL;

  for (guint i = 1; i <= 5000; i++)
    {
      g_string_append_printf (text, "fn=(%u) %s", i, i % 2 ? "<" : "a");
      for (int n = g_rand_int_range (random, 0, 8); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      g_string_append (text, "\n1 1\n");
    }
  analysis = cg_test_analyse_text (text->str);
  ownership = cg_ownership_dup (analysis->profile, NULL, NULL);
  for (CgId function = 0; function < analysis->graph->n_functions; function++)
    {
      g_autofree char *module = cg_ownership_dup_module (ownership, function);

      assert_contains (cg_symbols_get_name (analysis->graph->symbols, function), module);
      g_assert_cmpint (cg_ownership_get_owner (ownership, function), !=, CG_OWNER_KERNEL);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/ownership/languages", test_languages);
  g_test_add_func ("/ownership/marks", test_marks);
  g_test_add_func ("/ownership/marks-change", test_marks_change);
  g_test_add_func ("/ownership/traits", test_traits);
  g_test_add_func ("/ownership/built-in", test_built_in);
  g_test_add_func ("/ownership/odd-names", test_odd_names);
  return g_test_run ();
}
