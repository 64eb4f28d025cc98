fs = import('fs')

test_environment = {
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'TSAN_OPTIONS': 'halt_on_error=1:ignore_noninstrumented_modules=1:report_thread_leaks=0',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}
test_options = {'protocol': 'tap', 'timeout': 600, 'depends': [callgaze_cli, callgaze, schemas]}
headless = find_program('headless')

support_sources = files(
  'support/cg-execution.c',
  'support/cg-perf-writer.c',
  'support/cg-random-profile.c',
  'support/cg-recording.c',
  'support/cg-test.c',
)
support_dep = declare_dependency(
  link_with: static_library('test-support', support_sources,
    c_args: '-DCLI_PATH="@0@"'.format(callgaze_cli.full_path()),
    dependencies: [layers['api'], layers['render']],
  ),
  dependencies: [layers['api'], layers['render'], layers['run']],
  include_directories: '.',
)

slow_tests = ['record-command', 'refusals', 'window-record', 'window-walk']
# These compile and record programs, or read thousands of damaged files. The sanitizers have most to
# find there, so their builds do not leave them out.
if get_option('b_sanitize') == 'none'
  slow_tests += ['fuzz', 'perf-binaries', 'profilers', 'runtimes']
endif

# "FOLDER/test-NAME.c" becomes the test NAME. The window tests get a display.
plain_tests = [
  'analysis/test-agreement.c',
  'analysis/test-both-sides.c',
  'analysis/test-compare.c',
  'analysis/test-filters.c',
  'analysis/test-formulas.c',
  'analysis/test-recursion.c',
  'analysis/test-routes.c',
  'analysis/test-runs.c',
  'analysis/test-trees.c',
  'api/test-library.c',
  'api/test-model.c',
  'api/test-wording.c',
  'cli/test-cli.c',
  'cli/test-help.c',
  'cli/test-refusals.c',
  'documents/test-carry-over.c',
  'documents/test-document.c',
  'documents/test-safe-write.c',
  'documents/test-saving.c',
  'findings/test-charges.c',
  'findings/test-findings.c',
  'findings/test-ownership.c',
  'formats/test-callgrind.c',
  'formats/test-dialects.c',
  'formats/test-hpctoolkit.c',
  'formats/test-intervals.c',
  'formats/test-logs.c',
  'formats/test-misreads.c',
  'formats/test-perfsuite.c',
  'formats/test-recognition.c',
  'formats/test-samples.c',
  'formats/test-stacks.c',
  'growth/test-growth.c',
  'memory/test-heap-findings.c',
  'memory/test-heap-ranges.c',
  'memory/test-heap-readers.c',
  'native/test-code.c',
  'native/test-perf-binaries.c',
  'native/test-perf-format.c',
  'native/test-perf.c',
  'native/test-profilers.c',
  'races/test-threads.c',
  'report/test-report.c',
  'run/test-recipe.c',
  'run/test-record-command.c',
  'runtimes/test-labels.c',
  'runtimes/test-runtimes.c',
  'time/test-ranges.c',
  'time/test-time-views.c',
  'window/test-colours.c',
  'window/test-render.c',
]
window_tests = [
  'documents/test-window-files.c',
  'documents/test-window-keeping.c',
  'documents/test-window-notes.c',
  'documents/test-window-released.c',
  'findings/test-window-overview.c',
  'growth/test-window-growth.c',
  'memory/test-window-memory.c',
  'run/test-window-record.c',
  'time/test-window-time.c',
  'window/test-window-code.c',
  'window/test-window-compare.c',
  'window/test-window-frame.c',
  'window/test-window-parts.c',
  'window/test-window-tables.c',
  'window/test-window-trees.c',
  'window/test-window-walk.c',
  'window/test-window.c',
]

foreach source : plain_tests
  name = fs.stem(source).substring(5)
  test(name, executable('test-' + name, source, dependencies: support_dep),
    env: test_environment,
    suite: name in slow_tests ? 'slow' : [],
    kwargs: test_options,
  )
endforeach

subdir('fuzz')
test('fuzz', executable('test-fuzz', 'test-fuzz.c', dependencies: [support_dep, fuzz_dep]),
  env: test_environment,
  suite: 'fuzz' in slow_tests ? 'slow' : [],
  kwargs: test_options,
)

test('record', executable('test-record', 'test-record.c', dependencies: [support_dep, record_dep]),
  env: test_environment,
  kwargs: test_options,
)

driver_dep = declare_dependency(
  link_with: static_library('test-driver', 'support/cg-driver.c',
    c_args: '-DBUILT_SCHEMAS="@0@"'.format(meson.project_build_root() / 'data'),
    dependencies: [support_dep, layers['formats'], gtk_dep, adwaita_dep],
  ),
  dependencies: [support_dep, app_dep],
)

foreach source : window_tests
  name = fs.stem(source).substring(5)
  test(name, headless,
    args: executable('test-' + name, source, dependencies: driver_dep),
    # GTK keeps what it has allocated until the program ends.
    env: test_environment + {'ASAN_OPTIONS': 'detect_leaks=0'},
    # They take longest, and the short tests fill the end of a run better.
    priority: 1,
    suite: name in slow_tests ? 'slow' : [],
    kwargs: test_options,
  )
endforeach

test('accessibility', headless,
  args: [files('test-accessibility'), callgaze, files('../data/sample/callgrind.out.calc')],
  env: test_environment + {'ASAN_OPTIONS': 'detect_leaks=0'},
  kwargs: test_options,
)

# It makes a build of its own, which the sanitizers would not reach.
if get_option('b_sanitize') == 'none'
  test('install', headless,
    args: [files('test-install'), meson.project_source_root()],
    protocol: 'tap',
    timeout: 600,
    priority: 1,
    suite: 'slow',
  )
endif

# So that the linter knows how to compile them.
static_library('test-programs', 'programs/service.c', 'programs/tflite.c', 'programs/threads.c', dependencies: record_dep)

# This compiles the recorder itself.
if get_option('b_sanitize') == 'none'
  test('record-builds', find_program('test-record-builds'),
    args: [meson.project_source_root(), callgaze_cli],
    protocol: 'tap',
    timeout: 600,
    suite: 'slow',
  )
endif

# The sanitizers need more memory than its cap.
if get_option('b_sanitize') == 'none'
  test('limits', find_program('test-limits'),
    args: [meson.project_source_root(), callgaze_cli],
    env: test_environment,
    suite: 'slow',
    kwargs: test_options,
  )
endif
