uses = [layers['model']]

sources = files(
  'cg-analysis.c',
  'cg-buckets.c',
  'cg-context-figures.c',
  'cg-cycles.c',
  'cg-derived-events.c',
  'cg-graph-builder.c',
  'cg-listing.c',
  'cg-neighbours.c',
  'cg-propagation.c',
  'cg-row-figures.c',
  'cg-search.c',
  'cg-sort.c',
  'cg-subgraph.c',
)
