sources += files(
  'cg-flat-tree.c',
  'cg-outline.c',
  'cg-places.c',
  'cg-reach.c',
  'cg-row-names.c',
  'cg-trail.c',
  'cg-tree-paths.c',
  'cg-tree.c',
)
