sources += files(
  'cg-folded-writer.c',
  'cg-folded.c',
)
