values_support = static_library('values-support', objc.process('support.m', extra_args: '-fobjc-arc'))

# Each program's source, and the flags it is compiled with.
values_tests = {
  'array': ['array.m', '-fobjc-arc'],
  'cxx': ['cxx.mm', '-fobjc-arc'],
  'dictionary': ['dictionary.m', '-fobjc-arc'],
  'errors': ['errors.m', '-fobjc-arc'],
  'format': ['format.m', '-fobjc-arc'],
  'manual_counting': ['manual_counting.m', '-fno-objc-arc'],
  'model': ['model.m', '-fobjc-arc'],
  'nesting': ['nesting.m', '-fobjc-arc'],
  'number': ['number.m', '-fobjc-arc'],
  'remote': ['remote.m', '-fno-objc-arc'],
  'string': ['string.m', '-fobjc-arc'],
  'threads': ['threads.m', '-fobjc-arc'],
}
foreach name, recipe : values_tests
  test('values-' + name,
    executable('values-' + name, objc.process(recipe[0], extra_args: recipe[1]),
      link_with: values_support,
      link_args: name == 'cxx' ? '-lstdc++' : [],
      dependencies: [objcrt_values_dep, cmocka_dep, threads_dep]),
    suite: 'values',
    timeout: 300)
endforeach
