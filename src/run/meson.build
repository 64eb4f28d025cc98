uses = [layers['formats'], layers['present']]

sources = files(
  'cg-child.c',
  'cg-hooks.c',
  'cg-perf-access.c',
  'cg-plan.c',
  'cg-processes.c',
  'cg-profilers.c',
  'cg-recipe.c',
  'cg-run-error.c',
  'cg-take.c',
)
