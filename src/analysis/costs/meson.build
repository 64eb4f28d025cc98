sources += files(
  'cg-context-figures.c',
  'cg-part-costs.c',
  'cg-propagation.c',
  'cg-row-figures.c',
  'cg-site-costs.c',
)
