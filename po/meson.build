i18n.gettext('callgaze', preset: 'glib')
