/* Classes whose methods each answer with their own number, so that a wrong IMP shows. */
#pragma once

#import <objc/NSObject.h>
#include <objc/message.h>

enum { NUMBERED_METHODS = 48 };

SEL numbered_selector(unsigned number);
IMP numbered_imp(unsigned number);

/* Registered under a fresh name, with the first `methods` of them. */
Class numbered_class(Class superclass, unsigned methods);

static inline unsigned send_for_number(id receiver, SEL selector)
{
    return ((unsigned (*)(id, SEL))objc_msgSend)(receiver, selector);
}

/* Sends one of them at random, and expects the right answer. */
void numbered_check(id receiver);

@interface Patched : NSObject
- (const void *)author;
@end
