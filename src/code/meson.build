uses = [layers['state'], capstone_dep, dw_dep]

sources = files(
  'cg-binaries.c',
  'cg-binary.c',
  'cg-disassembler.c',
  'cg-paths.c',
  'cg-source.c',
)
