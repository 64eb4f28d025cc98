sources += files(
  'cg-perfsuite-run.c',
  'cg-perfsuite.c',
)
