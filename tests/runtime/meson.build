runtime_harness = static_library('harness', objc.process('harness.m'))

arc = ['-fobjc-arc']
no_arc = ['-fobjc-weak']
runtime_tests = {
  'messenger.m': no_arc,
  'nil.m': arc,
}

# What clang emits differs with the level: tail calls, the return-value hand-off, elided retains.
foreach source, args : runtime_tests
  foreach level : ['-O0', '-O2']
    name = source.split('.')[0] + level
    test(name,
      executable('test-' + name, objc.process(source, extra_args: args + level),
        link_whole: runtime_harness,
        link_args: '-lstdc++',
        dependencies: [objcrt_dep, cmocka_dep],
        export_dynamic: true,
        link_language: 'c'),
      suite: 'runtime',
      timeout: 120)
  endforeach
endforeach
