datadir = get_option('datadir')

completions_dir = datadir / 'bash-completion/completions'

install_man('callgaze-cli.1')
install_data('callgaze-cli.bash', rename: 'callgaze-cli', install_dir: completions_dir)
if not has_gui
  subdir_done()
endif

# The path is absolute, so the file manager starts the program from any prefix.
desktop_file = i18n.merge_file(
  input: configure_file(
    input: application_id + '.desktop.in.in',
    output: application_id + '.desktop.in',
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  ),
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(application_id + '.mime.xml',
  rename: application_id + '.xml',
  install_dir: datadir / 'mime/packages',
)
install_subdir('icons/scalable', install_dir: datadir / 'icons/hicolor')
install_man('callgaze.1')
install_symlink('callgaze', pointing_to: 'callgaze-cli', install_dir: completions_dir)

schema_file = application_id + '.gschema.xml'
install_data(schema_file, install_dir: datadir / 'glib-2.0/schemas')
schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema_file)

gnome.post_install(glib_compile_schemas: true, update_desktop_database: true, update_mime_database: true)
