plain_tests += files(
  'test-cli.c',
)
