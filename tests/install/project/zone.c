#include <objc/runtime.h>
#include <objcrt/zone.h>
#include <objcrt/zones.h>
#include <stdio.h>

int main(void)
{
    struct _NSZone *zone = objcrt_zone_create("scratch", 0);
    id object = class_createInstanceFromZone(objc_lookUpClass("NSObject"), 0, zone);
    puts(objcrt_zone_name(objcrt_object_zone(object)));
}
