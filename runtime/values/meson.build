values_include = include_directories('include')
values_args = ['-fvisibility=hidden', '-fexceptions']

objcrt_values = shared_library('objcrt-values',
  'base/hasher.c',
  'format_parser.c',
  'text/unicode.c',
  objc.process(
    'collections/list.m',
    'text/NSConstantString.m',
    extra_args: values_args),
  objc.process(
    'NSData.m',
    'NSError.m',
    'NSException.m',
    'NSNull.m',
    'NSNumber.m',
    'NSObject+Remote.m',
    'NSObject+Values.m',
    'base/checks.m',
    'base/walk.m',
    'collections/NSArray+Querying.m',
    'collections/NSArray.m',
    'collections/NSDictionary+Querying.m',
    'collections/NSDictionary.m',
    'collections/NSEnumerator.m',
    'collections/NSMutableArray.m',
    'collections/NSMutableDictionary.m',
    'collections/description.m',
    'collections/key_hash.m',
    'collections/loop.m',
    'collections/table.m',
    'functions.m',
    'text/NSCharacterSet.m',
    'text/NSMutableString.m',
    'text/NSString+Conversion.m',
    'text/NSString+Deriving.m',
    'text/NSString+Searching.m',
    'text/NSString.m',
    'text/builder.m',
    'text/format.m',
    'text/text.m',
    extra_args: values_args + '-fobjc-arc'),
  include_directories: root_include,
  dependencies: [objcrt_dep, threads_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: exports_arg,
  version: meson.project_version(),
  soversion: 0,
  install: true,
  install_rpath: install_rpath)

objcrt_values_dep = declare_dependency(
  link_with: objcrt_values,
  link_args: '-lm',
  include_directories: values_include,
  dependencies: objcrt_dep)

# A folder of its own, so that no other Foundation on the machine is shadowed.
install_subdir('include/Foundation', install_dir: get_option('includedir') / 'objcrt-values')
pkgconfig.generate(
  name: 'objcrt-values',
  description: 'Strings, numbers, collections and errors behind <Foundation/Foundation.h>',
  subdirs: 'objcrt-values',
  libraries: ['-L${libdir}', '-lobjcrt-values', '-lm'], # Foundation.h includes <math.h>.
  requires: 'objcrt')
meson.override_dependency('objcrt-values',
  declare_dependency(dependencies: [objcrt_values_dep, objcrt_clang_dep]))
