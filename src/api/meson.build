uses = [layers['formats'], layers['present']]

sources = files(
  'cg-branch.c',
  'cg-call.c',
  'cg-function.c',
  'cg-id-list.c',
  'cg-item-lists.c',
  'cg-item.c',
  'cg-library.c',
)

# The installed library holds the layers that it needs, and exports only what callgaze.h declares.
exports = meson.current_source_dir() / 'callgaze.map'
callgaze_library = shared_library('callgaze-1', sources,
  c_args: strict_warnings,
  dependencies: uses,
  include_directories: source_root,
  install: true,
  link_args: ['-Wl,--version-script=' + exports, '-Wl,--gc-sections'],
  link_depends: exports,
  soversion: 0,
)
install_headers('callgaze.h', subdir: 'callgaze-1')
import('pkgconfig').generate(
  name: 'callgaze-1',
  description: 'Reads profiles, and writes Callgaze documents',
  libraries: ['-L${libdir}', '-lcallgaze-1'],
  requires: 'gio-2.0',
  subdirs: 'callgaze-1',
)

# The scanner runs a program of its own against the library, which a sanitizer's runtime forbids.
can_introspect = get_option('introspection').require(
  get_option('b_sanitize') == 'none' and not get_option('fuzzers'))
callgaze_gir = []
if dependency('gobject-introspection-1.0', required: can_introspect).found()
  callgaze_gir = gnome.generate_gir(callgaze_library,
    sources: 'callgaze.h',
    namespace: 'Callgaze',
    nsversion: '1',
    identifier_prefix: 'Cg',
    symbol_prefix: 'cg',
    includes: 'Gio-2.0',
    header: 'callgaze.h',
    export_packages: 'callgaze-1',
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif
