project('callgaze', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

application_id = 'org.callgaze.Callgaze'
po_dir = meson.project_source_root() / 'po'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DAPPLICATION_ID="@0@"'.format(application_id),
  '-DGETTEXT_PACKAGE="callgaze"',
  '-DG_LOG_DOMAIN="Callgaze"',
  '-DLOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DSCHEMADIR="@0@"'.format(get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas'),
  '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  # Debian 12's versions are the floor.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  # Callbacks have the parameters that their signal gives them.
  '-Wno-unused-parameter',
  language: 'c',
)

strict_warnings = cc.get_supported_arguments(
  '-Wconversion',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)

gio_dep = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
archive_dep = dependency('libarchive', version: '>= 3.6', include_type: 'system')
pangocairo_dep = dependency('pangocairo', version: '>= 1.50', include_type: 'system')
math_dep = cc.find_library('m')
expat_dep = dependency('expat', version: '>= 2.4', include_type: 'system')
yajl_dep = dependency('yajl', version: '>= 2.1', include_type: 'system')
dw_dep = [dependency('libdw', include_type: 'system'), dependency('libelf', include_type: 'system')]
zstd_dep = dependency('libzstd', include_type: 'system')
# It is loaded when it is first needed.
capstone_dep = [
  dependency('capstone', version: '>= 4.0', include_type: 'system').partial_dependency(compile_args: true),
  dependency('dl'),
]
# libiberty knows the names of C++ and Rust.
demangler_dep = cc.find_library('iberty', static: true)

# Under ThreadSanitizer this changes gio_dep, so it comes before the sources.
subdir('tests/races')

has_gui = get_option('gui')
if has_gui
  gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
  sourceview_dep = dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system')
  subdir('ui')
endif
subdir('src')
subdir('po')
subdir('data')
if get_option('fuzzers')
  subdir('tests/fuzz')
elif has_gui
  subdir('tests')
  subdir('bench')
endif
