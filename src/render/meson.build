uses = [layers['analysis'], layers['code'], pangocairo_dep]

sources = files(
  'cg-callouts.c',
  'cg-dot.c',
  'cg-export.c',
  'cg-graph-drawing.c',
  'cg-graph-layout.c',
  'cg-graph-scene.c',
  'cg-html-report.c',
  'cg-legend.c',
  'cg-painter.c',
  'cg-part-plot.c',
  'cg-theme.c',
  'cg-tile-layout.c',
  'cg-tile-scene.c',
  'code/cg-code-listing.c',
  'code/cg-jump-lanes.c',
  'code/cg-source-listing.c',
)
