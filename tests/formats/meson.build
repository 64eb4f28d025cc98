plain_tests += files(
  'test-callgrind.c',
  'test-hpctoolkit.c',
  'test-logs.c',
  'test-perfsuite.c',
  'test-samples.c',
  'test-stacks.c',
)
