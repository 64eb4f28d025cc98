uses = [layers['model']]

sources = files(
  'cg-annotations.c',
  'cg-filter.c',
  'cg-note-map.c',
  'cg-target.c',
  'cg-view-state.c',
)
