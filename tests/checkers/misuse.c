/* usage: misuse MISTAKE malloc|zone. Makes the mistake, for a memory checker to find. */
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>
#include <objcrt/zones.h>

#include <string.h>

enum { OBJECT_BYTES = 16, LEAKED_OBJECTS = 20 };

void use_every_mechanism(void);

/* The runtime's tables know of each of them, and must not hide them from the checker by that. */
static void leak(struct _NSZone *zone)
{
    for (int i = 0; i < LEAKED_OBJECTS; i++) {
        id object = class_createInstanceFromZone(objc_getClass("NSObject"), 0, zone);
        objc_setAssociatedObject(object, "key", (id)objc_getClass("NSObject"), 0);
        objc_sync_enter(object);
        objc_sync_exit(object);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const char *mistake = argv[1];
    struct _NSZone *zone = strcmp(argv[2], "zone") == 0 ? objcrt_zone_create("z", 0) : NULL;
    id object = class_createInstanceFromZone(objc_getClass("NSObject"), 0, zone);
    volatile char *bytes = (char *)object;
    if (strcmp(mistake, "overrun") == 0)
        bytes[OBJECT_BYTES] = 1;
    objc_release(object);
    if (strcmp(mistake, "use-after-free") == 0)
        bytes[OBJECT_BYTES - 1] = 1;
    if (strcmp(mistake, "leak") == 0)
        leak(zone);
    if (strcmp(mistake, "none") == 0)
        use_every_mechanism();
    return 0;
}
