# The parser is part of libobjcrt, and is linked on its own into programs that have no runtime.
encoding_sources = files('signature.c', 'spell.c', 'type.c')
encoding_include = include_directories('../include')
encoding_dep = declare_dependency(
  include_directories: encoding_include,
  link_with: static_library('encoding', encoding_sources, include_directories: encoding_include))
