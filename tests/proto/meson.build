foreach name : ['frame', 'envelope', 'socket_path']
  test(name, executable('test_' + name, 'test_@0@.c'.format(name),
      dependencies: [proto_dep, cmocka_dep]),
    suite: 'proto')
endforeach
