/* What the start object tells the runtime about the image that it is linked into.
 * It ends up in users' binaries: add to the end, and raise the version. */
#pragma once

#include <objc/objc-api.h>
#include <stdint.h>

#define IMAGE_RECORD_VERSION 1

/* Each with its ELF flags, as clang gives them. */
#define IMAGE_SECTIONS(X)                                                                          \
    X(objc_classlist, "aw") /* Every class that the image defines. */                              \
    X(objc_nlclslist, "aw") /* Those with a +load. */                                              \
    X(objc_catlist, "aw")                                                                          \
    X(objc_nlcatlist, "aw")                                                                        \
    X(objc_protolist, "aw")                                                                        \
    X(objc_protorefs, "aw") /* What @protocol() reads. */                                          \
    X(objc_classrefs, "aw")                                                                        \
    X(objc_superrefs, "aw")                                                                        \
    X(objc_selrefs, "aw") /* What @selector() and every send read. */                              \
    X(objc_msgrefs, "aw")                                                                          \
    X(objc_imageinfo, "a")                                                                         \
    X(cfstring, "aw")

struct section {
    void **start, **stop;
};

#define SECTION_FOR_EACH(entry, section)                                                           \
    for (void **(entry) = (section).start; (entry) < (section).stop; (entry)++)

struct image_record {
    uint32_t version;
    uint32_t seen; /* Set by the runtime: a link may include the start object twice. */
#define X(name, flags) struct section name;
    IMAGE_SECTIONS(X)
#undef X
};

OBJC_EXPORT void objcrt_register_image(struct image_record *record);
