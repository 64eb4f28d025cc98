sources += files(
  'cg-filter-graph.c',
  'cg-filter-stacks.c',
  'cg-filtering.c',
  'cg-fold-graph.c',
)
