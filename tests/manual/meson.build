test('structure', python, args: files('test_structure.py'), suite: 'manual')
