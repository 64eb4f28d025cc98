uses = [layers['analysis']]

sources = files(
  'cg-comparison-text.c',
  'cg-numbers.c',
  'cg-row-text.c',
)
