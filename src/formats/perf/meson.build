sources += files(
  'cg-perf-data.c',
)
