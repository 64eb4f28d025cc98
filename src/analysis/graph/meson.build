sources += files(
  'cg-cycles.c',
  'cg-graph-builder.c',
  'cg-neighbours.c',
  'cg-preorder.c',
  'cg-subgraph.c',
)
