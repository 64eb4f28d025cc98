sources += files(
  'cg-callgrind-fast.c',
  'cg-callgrind-header.c',
  'cg-callgrind-names.c',
  'cg-callgrind-reader.c',
  'cg-callgrind-run.c',
  'cg-callgrind-writer.c',
  'cg-invocation-log.c',
  'cg-xdebug-records.c',
)
