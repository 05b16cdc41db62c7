/* The API for asking which image a class came from, and which classes came from an image. */
#include "runtime/base/lock.h"
#include "runtime/class/registry.h"
#include "runtime/class/tree.h"
#include "runtime/load/image.h"

#include <dlfcn.h>
#include <link.h>

static BOOL find_image_name(Class cls, const char **name)
{
    HOLD_RUNTIME_LOCK();
    const struct image *image = image_of_class(cls);
    *name = image ? image->name : NULL;
    return image != NULL;
}

static _Atomic objc_hook_getImageName image_name_hook = find_image_name;

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *old_hook)
{
    HOLD_RUNTIME_LOCK();
    if (old_hook)
        *old_hook = image_name_hook;
    image_name_hook = hook ? hook : find_image_name;
}

const char *class_getImageName(Class cls)
{
    const char *name = NULL;
    return cls && image_name_hook(cls, &name) ? name : NULL;
}

const char **objc_copyClassNamesForImage(const char *path, unsigned *count)
{
    HOLD_RUNTIME_LOCK();
    ON_EXIT(vector_clear) struct vector all = {0};
    struct vector names = {0};
    registry_append_all(&all);
    for (size_t i = 0; path && i < all.count; i++) {
        const struct image *image = image_of_class(all.items[i]);
        if (image && strcmp(image->name, path) == 0)
            vector_push(&names, class_name(all.items[i]));
    }
    return vector_surrender(&names, count);
}

/* glibc's handle is the image's link_map. Any other word is taken for an address within one. */
static const void *address_within(const void *handle_or_address)
{
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
        if (map == handle_or_address)
            return map->l_ld;
    }
    return handle_or_address;
}

/* A callback, because the dynamic linker keeps its list of images still while one runs. */
static int resolve_handle(struct dl_phdr_info *info, size_t size, void *image)
{
    (void)info;
    (void)size;
    *(const void **)image = address_within(*(const void **)image);
    return 1;
}

static struct vector classes_of(const void *address)
{
    HOLD_RUNTIME_LOCK();
    const struct image *wanted = image_containing(address);
    struct vector classes = {0};
    if (wanted || address == OBJC_DYNAMIC_CLASSES)
        registry_append_all(&classes);
    size_t kept = 0;
    for (size_t i = 0; i < classes.count; i++) {
        if (image_of_class(classes.items[i]) == wanted)
            classes.items[kept++] = classes.items[i];
    }
    classes.count = kept;
    return classes;
}

static bool conforms(Class cls, Protocol *protocol)
{
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = cls->superclass;
    return cls;
}

/* C has no syntax for the block that the header declares. */
OBJC_VISIBLE void enumerate_classes(const void *image, const char *prefix, Protocol *protocol,
                                    Class ancestor,
                                    struct block *visit) __asm__("objc_enumerateClasses");

void enumerate_classes(const void *image, const char *prefix, Protocol *protocol, Class ancestor,
                       struct block *visit)
{
    if (!visit)
        return;
    if (image)
        dl_iterate_phdr(resolve_handle, &image);
    else /* The caller's image. Unlike a return address, a block's code survives a tail call. */
        image = (const void *)visit->invoke;
    ON_EXIT(vector_clear) struct vector classes = classes_of(image);
    BOOL stop = NO;
    for (size_t i = 0; i < classes.count && !stop; i++) {
        Class cls = classes.items[i];
        if ((!prefix || strncmp(class_name(cls), prefix, strlen(prefix)) == 0) &&
            (!protocol || conforms(cls, protocol)) &&
            (!ancestor || tree_inherits(cls->superclass, ancestor)))
            ((void (*)(struct block *, Class, BOOL *))visit->invoke)(visit, cls, &stop);
    }
}
