/* Makes the mistake that its argument names with a zoned object, for a memory checker to find. */
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <objcrt/zones.h>

#include <string.h>

enum { OBJECT_BYTES = 16 };

int main(int argc, char **argv)
{
    const char *mistake = argc > 1 ? argv[1] : "";
    struct _NSZone *zone = objcrt_zone_create("z", 0);
    id object = class_createInstanceFromZone(objc_getClass("NSObject"), 0, zone);
    volatile char *bytes = (char *)object;
    if (strcmp(mistake, "overrun") == 0)
        bytes[OBJECT_BYTES] = 1;
    objc_release(object);
    if (strcmp(mistake, "use-after-free") == 0)
        bytes[OBJECT_BYTES - 1] = 1;
    return objcrt_zone_destroy("z");
}
