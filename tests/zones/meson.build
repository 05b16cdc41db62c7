foreach name : ['zones', 'threads']
  test(name, executable('test-' + name, name + '.c', include_directories: root_include,
    dependencies: [objcrt_zones_dep, cmocka_dep, threads_dep]), suite: 'zones', timeout: 120)
endforeach

test('objects', executable('test-objects', objc.process('objects.m', extra_args: '-fobjc-arc'),
  dependencies: [objcrt_zones_dep, cmocka_dep]), suite: 'zones')

if get_option('b_sanitize') == 'none'
  misuse = executable('misuse', 'misuse.c', dependencies: objcrt_zones_dep)
  misuse_asan = executable('misuse-asan', 'misuse.c', dependencies: objcrt_zones_dep,
    c_args: '-fsanitize=address', link_args: '-fsanitize=address')
  test('checkers', python, args: files('test_checkers.py'), suite: 'zones', timeout: 300,
    env: {'MISUSE': misuse.full_path(), 'MISUSE_ASAN': misuse_asan.full_path()},
    depends: [misuse, misuse_asan])
endif
