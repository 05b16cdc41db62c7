# jemalloc is linked in and hidden. As a shared dependency it would lend the process its
# operator new but not its free, and C++ programs would abort.
zones_include = [include_directories('include'), encoding_include]
objcrt_zones = shared_library('objcrt-zones', 'arena.c', 'registry.c', 'zone.c',
  include_directories: [root_include, zones_include],
  dependencies: [
    cc.find_library('jemalloc_pic', static: true), cc.find_library('m'), threads_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,--exclude-libs,ALL', '-Wl,-z,nodelete'],
  version: meson.project_version(),
  soversion: 0,
  install: true)
objcrt_zones_dep = declare_dependency(link_with: objcrt_zones, include_directories: zones_include)

install_headers('include/objcrt/zones.h', subdir: 'objcrt/objcrt')
