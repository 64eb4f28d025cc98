sources += files(
  'cg-perf-lines.c',
  'cg-perf-script.c',
)
