uses = [layers['api'], layers['render'], layers['run'], gtk_dep, adwaita_dep, sourceview_dep, dependency('gio-unix-2.0')]

sources = files(run_command(find_sources, meson.current_source_dir(), '*.c', check: true).stdout().split())

app_library = static_library('callgaze-app', sources, resources,
  c_args: strict_warnings,
  dependencies: uses,
)
# Linked whole, as nothing refers to the resources by name.
app_dep = declare_dependency(link_whole: app_library, dependencies: uses)

callgaze = executable('callgaze', 'main.c',
  c_args: strict_warnings,
  dependencies: app_dep,
  install: true,
)
