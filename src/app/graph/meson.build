sources += files(
  'cg-camera.c',
  'cg-graph-canvas.c',
  'cg-graph-page.c',
)
