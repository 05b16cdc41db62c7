/* The start object. On ELF nothing tells a runtime about an image, so this file is linked into
 * every program and library that uses it: the link name libobjcrt.so is a script that pulls it in.
 * Its symbols are hidden, so each image finds its own sections. */
#include "runtime/abi/image.h"

#include <objc/objc-arc.h>

#define IN_THIS_IMAGE __attribute__((weak, visibility("hidden")))

/* The linker defines these two for each section that exists, so make each exist: for one that did
 * not, GNU ld would find another library's symbols, hidden though they are, and refuse to link. */
#define X(name, flags)                                                                             \
    __asm__(".pushsection " #name ", \"" flags "\"\n.popsection");                                 \
    extern void *__start_##name[] IN_THIS_IMAGE, *__stop_##name[] IN_THIS_IMAGE;
IMAGE_SECTIONS(X)
#undef X

/* Weak, so that two copies of this file in one link share a record. */
IN_THIS_IMAGE struct image_record objcrt_image_record = {.version = IMAGE_RECORD_VERSION,
#define X(name, flags) .name = {__start_##name, __stop_##name},
                                                         IMAGE_SECTIONS(X)
#undef X
};

/* A null entry, by which the runtime tells a list that the linker dropped from an empty one. */
__asm__(".pushsection objc_classlist, \"aw\"\n.p2align 3\n.quad 0\n.popsection");

static void register_this_image(void)
{
    /* Binds this image's PLT entries for them, by which memory/handoff.c knows a claim. */
    objc_retainAutoreleasedReturnValue(nil);
    objc_unsafeClaimAutoreleasedReturnValue(nil);
    objcrt_register_image(&objcrt_image_record);
}

/* Ahead of every priority that a program may use, so +load runs before C++ constructors. */
__attribute__((used, section(".init_array.00090"))) static void (*const constructor)(void) =
    register_this_image;
