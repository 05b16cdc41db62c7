foreach name : ['type', 'signature', 'spell']
  test(name, executable('test-' + name, name + '.c', dependencies: [encoding_dep, cmocka_dep],
    include_directories: root_include), suite: 'encoding')
endforeach

test('compiler', executable('test-compiler',
  objc.process('compiler.mm', extra_args: ['-Wno-encode-type', '-fno-exceptions', '-fno-objc-exceptions']),
  dependencies: [encoding_dep, cmocka_dep], link_language: 'c'), suite: 'encoding')
