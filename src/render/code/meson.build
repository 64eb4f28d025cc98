sources += files(
  'cg-code-listing.c',
  'cg-jump-lanes.c',
  'cg-source-listing.c',
)
