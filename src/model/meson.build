uses = [layers['base'], demangler_dep]

sources = files(
  'cg-block-writer.c',
  'cg-builder.c',
  'cg-call-graph.c',
  'cg-comparison.c',
  'cg-cost-array.c',
  'cg-demangle.c',
  'cg-event-type.c',
  'cg-execution-info.c',
  'cg-figures.c',
  'cg-formula.c',
  'cg-known-events.c',
  'cg-names.c',
  'cg-papi-events.c',
  'cg-part.c',
  'cg-plain-names.c',
  'cg-positions.c',
  'cg-profile.c',
  'cg-symbols.c',
)
