uses = [layers['model'], dw_dep]

sources = files(
  'cg-binaries.c',
  'cg-binary.c',
)
