foreach name, parts : {
  'library': [[], [objcd_client_dep, threads_dep]],
  'syntax': [[], [shell_syntax_dep]],
  'histogram': [histogram_source, []],
}
  test(name,
    executable(name + '_test', name + '_test.c', parts[0],
      include_directories: root_include,
      dependencies: [cmocka_dep, parts[1]]),
    suite: 'client',
    timeout: 120)
endforeach
