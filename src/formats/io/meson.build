sources += files(
  'cg-binary-file.c',
  'cg-folder.c',
  'cg-input.c',
  'cg-json-relay.c',
  'cg-json-stream.c',
  'cg-json.c',
  'cg-lines.c',
  'cg-output.c',
  'cg-read-ahead.c',
  'cg-xml.c',
)
