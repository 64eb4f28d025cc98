templates = run_command(find_sources, meson.current_source_dir(), '*.ui', check: true).stdout().split()
entries = []
foreach name : templates
  entries += '    <file preprocess="xml-stripblanks">@0@</file>'.format(name)
endforeach
foreach name : run_command(find_sources, meson.current_source_dir(), '*.css', check: true).stdout().split()
  entries += '    <file>@0@</file>'.format(name)
endforeach
foreach name : run_command(find_sources, meson.current_source_dir() / 'icons', '*.svg', check: true).stdout().split()
  entries += '    <file alias="icons/scalable/actions/@0@">icons/@0@</file>'.format(name)
endforeach

resources = gnome.compile_resources('cg-resources',
  configure_file(
    input: 'callgaze.gresource.xml.in',
    output: 'callgaze.gresource.xml',
    configuration: {'TEMPLATES': '\n'.join(entries)},
  ),
  c_name: 'cg',
  source_dir: ['.', meson.project_source_root() / 'data'],
)
