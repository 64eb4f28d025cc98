sources += files(
  'cg-callouts.c',
  'cg-dot.c',
  'cg-graph-drawing.c',
  'cg-graph-layout.c',
  'cg-graph-scene.c',
)
