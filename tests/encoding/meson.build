foreach name : ['type', 'signature', 'spell']
  test(name, executable('test-' + name, name + '.c', dependencies: [encoding_dep, cmocka_dep],
    include_directories: root_include), suite: 'encoding')
endforeach
