sources += files(
  'cg-hpc-db.c',
  'cg-hpc-meta.c',
  'cg-hpc-metrics.c',
  'cg-hpc-threads.c',
  'cg-hpc-tree.c',
  'cg-hpc-xml.c',
)
