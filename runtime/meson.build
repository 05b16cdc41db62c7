subdir('encoding')
