uses = [layers['formats']]

sources = files(
  'cg-command.c',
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
