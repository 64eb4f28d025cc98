uses = [layers['state']]

sources = files(
  'cg-analysis.c',
)

subdir('compare')
subdir('costs')
subdir('events')
subdir('filters')
subdir('findings')
subdir('graph')
subdir('ranking')
subdir('time')
subdir('trees')
