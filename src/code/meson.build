uses = [layers['state'], capstone_dep, dw_dep]

sources = files(
  'cg-binaries.c',
  'cg-binary.c',
  'cg-debug-files.c',
  'cg-debug-info.c',
  'cg-debug-names.c',
  'cg-debug-units.c',
  'cg-disassembler.c',
  'cg-downloads.c',
  'cg-elf-file.c',
  'cg-elf-symbols.c',
  'cg-paths.c',
  'cg-source.c',
  'cg-symbol-lists.c',
  'cg-symbol-table.c',
  'cg-unwind-table.c',
  'cg-unwinder.c',
)
