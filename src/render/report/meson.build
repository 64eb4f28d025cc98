sources += files(
  'cg-export.c',
  'cg-html-report.c',
)
