plain_tests += files(
  'test-model.c',
)
