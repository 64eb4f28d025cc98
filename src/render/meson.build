uses = [layers['present'], layers['code'], layers['api'], pangocairo_dep]

sources = files(
  'cg-legend.c',
  'cg-painter.c',
  'cg-part-plot.c',
  'cg-theme.c',
)

subdir('code')
subdir('graph')
subdir('report')
subdir('tiles')
subdir('time')
