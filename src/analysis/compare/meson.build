sources += files(
  'cg-carry-over.c',
  'cg-common-figures.c',
  'cg-compared-places.c',
  'cg-matching.c',
)
