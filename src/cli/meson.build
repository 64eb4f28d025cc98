uses = [layers['api'], layers['render']]

sources = files(
  'cg-annotate.c',
  'cg-choices.c',
  'cg-columns-text.c',
  'cg-command.c',
  'cg-compare.c',
  'cg-convert.c',
  'cg-definitions.c',
  'cg-export-command.c',
  'cg-report-csv.c',
  'cg-report-json.c',
  'cg-report-text.c',
  'cg-report.c',
)

callgaze_cli = executable('callgaze-cli', 'main.c', sources,
  c_args: strict_warnings,
  dependencies: uses,
  install: true,
)
