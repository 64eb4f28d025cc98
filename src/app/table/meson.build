sources += files(
  'cg-cell-content.c',
  'cg-cell.c',
  'cg-glossary.c',
  'cg-pair-columns.c',
  'cg-slots.c',
  'cg-table.c',
)
