sources += files(
  'cg-chooser.c',
  'cg-compare-actions.c',
  'cg-disk-jobs.c',
  'cg-exchange-actions.c',
  'cg-open-actions.c',
  'cg-open-file.c',
  'cg-recent.c',
  'cg-recovery-dialog.c',
  'cg-recovery.c',
  'cg-save-actions.c',
  'cg-sources-dialog.c',
)
