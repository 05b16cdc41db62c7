/* Compiled with -fno-objc-arc. */
#import "tests/race/numbered.h"

#include "tests/race/race.h"

#include <stdio.h>

static SEL selectors[NUMBERED_METHODS];
static IMP imps[NUMBERED_METHODS];

__attribute__((constructor)) static void make_methods(void)
{
    for (unsigned number = 0; number < NUMBERED_METHODS; number++) {
        char name[64]; /* Unevenly spaced, so that some collide. */
        snprintf(name, sizeof name, "number%0*u", (int)race_random(40), number);
        selectors[number] = sel_registerName(name);
        imps[number] = imp_implementationWithBlock(^(id self) {
            return number;
        });
    }
}

SEL numbered_selector(unsigned number)
{
    return selectors[number];
}

IMP numbered_imp(unsigned number)
{
    return imps[number];
}

Class numbered_class(Class superclass, unsigned methods)
{
    static atomic_ulong made;
    char name[32];
    snprintf(name, sizeof name, "Numbered%lu",
             atomic_fetch_add_explicit(&made, 1, memory_order_relaxed));
    Class cls = objc_allocateClassPair(superclass, name, 0);
    for (unsigned number = 0; number < methods; number++)
        class_addMethod(cls, selectors[number], imps[number], "I@:");
    objc_registerClassPair(cls);
    return cls;
}

void numbered_check(id receiver)
{
    unsigned number = race_random(NUMBERED_METHODS);
    race_expect(send_for_number(receiver, selectors[number]) == number);
}
