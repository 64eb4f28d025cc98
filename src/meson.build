source_root = include_directories('.')

# Each folder is a library, and may use only the libraries that it lists.
layers = {}
foreach name : ['base', 'model', 'state', 'analysis', 'code', 'present', 'formats', 'api', 'render', 'run']
  subdir(name)
  library = static_library('callgaze-' + name, sources,
    # Hidden symbols could not be exported by libcallgaze; this lets the compiler inline as much.
    c_args: strict_warnings + ['-fno-semantic-interposition'],
    dependencies: uses,
    include_directories: source_root,
  )
  # A static library links with anything missing. This one does not, so a wrong dependency fails.
  shared_library('check-' + name, link_whole: library, dependencies: uses)
  layers += {name: declare_dependency(link_with: library, dependencies: uses, include_directories: source_root)}
endforeach

subdir('record')
subdir('cli')
if has_gui
  subdir('app')
endif
