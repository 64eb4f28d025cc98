uses = [layers['api'], layers['render'], layers['run']]

sources = files(run_command(find_sources, meson.current_source_dir(), '*.c', check: true).stdout().split())

callgaze_cli = executable('callgaze-cli', 'main.c', sources,
  c_args: strict_warnings,
  dependencies: uses,
  install: true,
)
