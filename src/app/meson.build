uses = [layers['api'], layers['render'], gtk_dep, adwaita_dep, sourceview_dep]

sources = files(
  'cg-application.c',
  'cg-job.c',
  'cg-pane.c',
  'cg-profile-view.c',
  'cg-session.c',
  'cg-settings.c',
  'cg-start-page.c',
  'cg-target-menu.c',
  'cg-view-actions.c',
  'cg-widgets.c',
  'cg-window.c',
)

subdir('code')
subdir('events')
subdir('files')
subdir('graph')
subdir('notes')
subdir('overview')
subdir('panes')
subdir('table')
subdir('time')
subdir('trees')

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
