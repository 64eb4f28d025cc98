/* Fresh recordings of server.cpp, for the tests of memory profiles. Each lends a scratch path. */
#pragma once

#include "support/cg-test.h"

static inline const char *
build_server (void)
{
  const char *program = cg_test_scratch ("server");

  g_free (run_program (0, "/usr/bin/env", "g++", "-O1", "-g",
                       cg_test_source ("tests/memory/server.cpp"), "-o", program));
  return program;
}

/* Without a display, heaptrack cannot start its own viewer; its status then says nothing. Its
 * interpreter can take all the memory there is. */
static inline const char *
record_with_heaptrack (void)
{
  static const char script[] =
      "ulimit -v 2000000; env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM DEBUGINFOD_URLS= "
      "heaptrack -o \"$1.out\" \"$2\"; mv \"$1\".out.* \"$1\"";
  const char *path = cg_test_scratch ("server.heaptrack");

  g_free (run_program (0, "/bin/sh", "-c", script, "sh", path, build_server ()));
  return path;
}

static inline const char *
record_with_valgrind (const char *tool, const char *option)
{
  const char *path = cg_test_scratch (tool);
  g_autofree char *choice = g_strconcat ("--tool=", tool, NULL);
  g_autofree char *output = g_strdup_printf ("--%s-out-file=%s", tool, path);

  g_free (run_program (0, "/usr/bin/env", "valgrind", choice, output, option, build_server ()));
  return path;
}
