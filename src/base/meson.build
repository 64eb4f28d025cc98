uses = [gio_dep, math_dep]

sources = files(
  'cg-buckets.c',
  'cg-error.c',
  'cg-index.c',
  'cg-limits.c',
  'cg-memory.c',
  'cg-row-model.c',
  'cg-sort.c',
  'cg-text.c',
)
