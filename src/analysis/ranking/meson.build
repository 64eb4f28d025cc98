sources += files(
  'cg-order.c',
  'cg-ranking.c',
  'cg-search.c',
)
