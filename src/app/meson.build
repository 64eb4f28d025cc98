uses = [layers['formats'], layers['render'], gtk_dep, adwaita_dep]

sources = files(
)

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
