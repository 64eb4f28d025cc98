sources += files(
  'cg-intervals.c',
  'cg-stacks.c',
)
