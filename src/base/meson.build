uses = [gio_dep, math_dep]

sources = files(
  'cg-alignment.c',
  'cg-buckets.c',
  'cg-error.c',
  'cg-index.c',
  'cg-limits.c',
  'cg-memory.c',
  'cg-narrow-vector.c',
  'cg-parallel.c',
  'cg-relay.c',
  'cg-row-model.c',
  'cg-sort.c',
  'cg-statistics.c',
  'cg-text.c',
)
