fuzz_dep = declare_dependency(
  link_with: static_library('test-fuzz', 'cg-fuzz.c', dependencies: [layers['formats'], layers['present']]),
  dependencies: [layers['formats'], layers['present']],
)

if get_option('fuzzers')
  foreach target : run_command('ls', meson.project_source_root() / 'tests/data/fuzz', check: true).stdout().split()
    executable('fuzz-' + target, 'main.c',
      c_args: '-DTARGET="@0@"'.format(target),
      dependencies: fuzz_dep,
      link_args: '-fsanitize=fuzzer',
    )
  endforeach
else
  # So that the linter knows how to compile it.
  static_library('fuzz-main', 'main.c', c_args: '-DTARGET=""', dependencies: fuzz_dep)
endif
