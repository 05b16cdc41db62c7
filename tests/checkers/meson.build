if get_option('b_sanitize') == 'none'
  misuse = []
  foreach name, flags : {'misuse': [], 'misuse-asan': '-fsanitize=address'}
    misuse += executable(name, 'misuse.c', objc.process('correct.m', extra_args: '-fobjc-arc'),
      dependencies: [objcrt_dep, objcrt_zones_dep], c_args: flags, link_args: flags)
  endforeach
  test('checkers', python, args: files('test_checkers.py'), suite: 'checkers', timeout: 300,
    env: {'MISUSE': misuse[0].full_path(), 'MISUSE_ASAN': misuse[1].full_path()},
    depends: misuse)
endif
