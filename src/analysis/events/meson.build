sources += files(
  'cg-derived-events.c',
  'cg-formula-events.c',
  'cg-metrics.c',
)
