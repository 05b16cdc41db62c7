/* What the start object tells the runtime about the image that it is linked into.
 * It ends up in users' binaries: add to the end, and raise the version. */
#pragma once

#include <objc/objc-api.h>
#include <stdint.h>

#define IMAGE_RECORD_VERSION 1

#define IMAGE_SECTIONS(X)                                                                          \
    X(objc_classlist) /* Every class that the image defines. */                                    \
    X(objc_nlclslist) /* Those with a +load. */                                                    \
    X(objc_catlist)                                                                                \
    X(objc_nlcatlist)                                                                              \
    X(objc_protolist)                                                                              \
    X(objc_protorefs) /* What @protocol() reads. */                                                \
    X(objc_classrefs)                                                                              \
    X(objc_superrefs)                                                                              \
    X(objc_selrefs) /* What @selector() and every send read. */                                    \
    X(objc_msgrefs)                                                                                \
    X(objc_imageinfo)                                                                              \
    X(cfstring)

struct section {
    void **start, **stop;
};

#define SECTION_FOR_EACH(entry, section)                                                           \
    for (void **(entry) = (section).start; (entry) < (section).stop; (entry)++)

struct image_record {
    uint32_t version;
    uint32_t seen; /* Set by the runtime: a link may include the start object twice. */
#define X(name) struct section name;
    IMAGE_SECTIONS(X)
#undef X
};

OBJC_EXPORT void objcrt_register_image(struct image_record *record);
