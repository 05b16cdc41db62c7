/* GNU ld script. Linking with libobjcrt also links the start object, which registers the image. */
INPUT(libobjcrt-start.o libobjcrt.so.0)
