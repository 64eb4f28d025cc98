plain_tests += files(
  'test-compare.c',
  'test-formulas.c',
  'test-recursion.c',
  'test-trees.c',
)
