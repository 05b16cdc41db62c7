foreach name : ['zones', 'threads']
  test(name, executable('test-' + name, name + '.c', include_directories: root_include,
    dependencies: [objcrt_zones_dep, cmocka_dep, threads_dep]), suite: 'zones', timeout: 120)
endforeach

test('objects', executable('test-objects', objc.process('objects.m', extra_args: '-fobjc-arc'),
  dependencies: [objcrt_zones_dep, cmocka_dep]), suite: 'zones')
