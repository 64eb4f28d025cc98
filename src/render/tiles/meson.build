sources += files(
  'cg-tile-layout.c',
  'cg-tile-scene.c',
)
