sources += files(
  'cg-tile-canvas.c',
  'cg-tile-page.c',
  'cg-tile-picture.c',
  'cg-trail-bar.c',
  'cg-tree-page.c',
  'cg-tree-source.c',
)
