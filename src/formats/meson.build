uses = [layers['analysis'], archive_dep, json_dep]

sources = files(
  'callgrind/cg-callgrind-fast.c',
  'callgrind/cg-callgrind-header.c',
  'callgrind/cg-callgrind-names.c',
  'callgrind/cg-callgrind-reader.c',
  'callgrind/cg-callgrind-run.c',
  'cg-input.c',
  'cg-invocation-log.c',
  'cg-json.c',
  'cg-lines.c',
  'cg-loader.c',
)
