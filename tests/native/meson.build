plain_tests += files(
  'test-code.c',
  'test-profilers.c',
)
