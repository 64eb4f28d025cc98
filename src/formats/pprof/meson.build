sources += files(
  'cg-pprof.c',
)
