glib_order = static_library('glib-order', 'cg-glib-order.c', dependencies: gio_dep)

if get_option('b_sanitize') == 'thread'
  wrapped = run_command('sed', '-En', 's/^WRAP \\([^,]*, ([a-z_]*),.*/-Wl,--wrap=\\1/p', files('cg-glib-order.c'),
    check: true,
  )
  gio_dep = declare_dependency(dependencies: gio_dep, link_with: glib_order, link_args: wrapped.stdout().split())
endif
