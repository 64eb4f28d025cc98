sources += files(
  'cg-call-list.c',
  'cg-comparison-bar.c',
  'cg-counters-page.c',
  'cg-function-list.c',
  'cg-part-chart.c',
  'cg-parts-panel.c',
  'cg-run-panel.c',
  'cg-summary.c',
  'cg-warning-bar.c',
)
