/* Watching, and refusing, the images that dlopen() brings in. */
#ifndef OBJCRT_IMAGE_H
#define OBJCRT_IMAGE_H

#include <objc/objc.h>

struct objcrt_category_info {
    const char *class_name;
    const char *name;
};

/* The arrays last for the call to the filter, the strings for as long as the image is mapped. */
struct objcrt_image_info {
    const char *path; /* As the dynamic linker knows it. */
    const void *base; /* Its ELF header. */
    size_t class_count;
    const char *const *class_names;
    size_t category_count;
    const struct objcrt_category_info *categories;
    const char *duplicate_class; /* The first class whose name is taken already, or NULL. */
    const char *duplicate_image; /* Where that one came from; NULL if it was made at run time. */
    const char *name; /* What class_getImageName() will say: `path`, unless the filter sets it. */
};

/* Runs inside dlopen() for each image with Objective-C in it, with no lock of the runtime's held,
 * before anything of the image is registered. If it returns false nothing is: no class, category
 * or +load. The image's C and C++ constructors still run. */
typedef bool (*objcrt_image_filter)(struct objcrt_image_info *image, void *context);

/* Applies to the calling thread alone. NULL removes it. */
OBJC_EXPORT void objcrt_set_image_filter(objcrt_image_filter filter, void *context);

/* The runtime does not define this. If the program or a preloaded library does, it is called once,
 * when the runtime is ready and no other image is registered yet: sooner than any constructor of a
 * preloaded library could be sure to run. */
OBJC_EXPORT void objcrt_program_will_start(void);

#endif
