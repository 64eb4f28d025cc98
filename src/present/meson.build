uses = [layers['analysis']]

sources = files(
  'cg-better-recording.c',
  'cg-column-text.c',
  'cg-column.c',
  'cg-comparison-text.c',
  'cg-entry-text.c',
  'cg-entry.c',
  'cg-event-text.c',
  'cg-finding-text.c',
  'cg-growth-text.c',
  'cg-memory-wording.c',
  'cg-numbers.c',
  'cg-row-text.c',
  'cg-run-text.c',
  'cg-time-text.c',
  'cg-verdict-text.c',
)
