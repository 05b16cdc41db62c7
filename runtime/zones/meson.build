zones_include = include_directories('include')

# jemalloc is linked in and hidden. As a shared dependency it would lend the process its
# operator new but not its free, and C++ programs would abort.
objcrt_zones = shared_library('objcrt-zones', 'arena.c', 'registry.c', 'zone.c',
  include_directories: [root_include, objcrt_include, zones_include],
  dependencies: [cc.find_library('jemalloc_pic', static: true), cc.find_library('m'), threads_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,--exclude-libs,ALL', '-Wl,-z,nodelete'],
  version: meson.project_version(),
  soversion: 0,
  install: true)

objcrt_zones_dep = declare_dependency(
  link_with: objcrt_zones,
  include_directories: zones_include,
  dependencies: objcrt_dep)

install_headers('include/objcrt/zones.h', subdir: 'objcrt/objcrt')
pkgconfig.generate(
  name: 'objcrt-zones',
  description: 'Named heaps for Objective-C objects, on jemalloc arenas',
  subdirs: 'objcrt',
  libraries: ['-L${libdir}', '-lobjcrt-zones'],
  requires: 'objcrt-c')
meson.override_dependency('objcrt-zones',
  declare_dependency(dependencies: [objcrt_zones_dep, objcrt_c_dep]))
