uses = [layers['formats'], layers['present']]

sources = files(
  'cg-call.c',
  'cg-cycle.c',
  'cg-function.c',
)
