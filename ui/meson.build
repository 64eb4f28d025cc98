resources = gnome.compile_resources('cg-resources', 'callgaze.gresource.xml',
  c_name: 'cg',
  source_dir: ['.', meson.project_source_root() / 'data'],
)
