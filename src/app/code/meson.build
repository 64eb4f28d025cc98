sources += files(
  'cg-code-page.c',
  'cg-code-request.c',
  'cg-line-list.c',
  'cg-remark-bar.c',
  'cg-source-margin.c',
  'cg-source-page.c',
  'cg-source-view.c',
)
