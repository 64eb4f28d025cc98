sources += files(
  'cg-json-profile.c',
  'cg-speedscope.c',
  'cg-trace.c',
  'cg-v8-tree.c',
  'cg-v8.c',
)
