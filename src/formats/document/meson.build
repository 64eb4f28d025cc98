sources += files(
  'cg-annotations-json.c',
  'cg-columns.c',
  'cg-document-format.c',
  'cg-json-reading.c',
  'cg-kept-events.c',
  'cg-part-reader.c',
  'cg-tables-reader.c',
  'cg-tables-writer.c',
  'cg-view-state-json.c',
  'cg-zip.c',
)
