uses = [layers['api'], layers['render'], layers['run']]

sources = files(
  'cg-annotate.c',
  'cg-choices.c',
  'cg-columns-text.c',
  'cg-command.c',
  'cg-compare.c',
  'cg-convert.c',
  'cg-csv.c',
  'cg-definitions.c',
  'cg-export-command.c',
  'cg-gate.c',
  'cg-help.c',
  'cg-options.c',
  'cg-record-command.c',
  'cg-report-csv.c',
  'cg-report-json.c',
  'cg-report-text.c',
  'cg-report.c',
  'cg-series-command.c',
  'cg-text-table.c',
)

callgaze_cli = executable('callgaze-cli', 'main.c', sources,
  c_args: strict_warnings,
  dependencies: uses,
  install: true,
)
