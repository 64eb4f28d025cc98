uses = [layers['model']]

sources = files(
  'cg-annotations-merge.c',
  'cg-annotations.c',
  'cg-base.c',
  'cg-filter.c',
  'cg-note-map.c',
  'cg-target.c',
  'cg-view-settings.c',
  'cg-view-state.c',
)
