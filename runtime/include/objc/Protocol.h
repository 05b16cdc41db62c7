/* The class of what @protocol(...) yields. Ask about one with the protocol_* functions. */
#ifndef OBJC_PROTOCOL_H
#define OBJC_PROTOCOL_H

#include <objc/NSObject.h>

#ifdef __OBJC__
OBJC_VISIBLE
@interface Protocol : NSObject
@end
#endif

#endif
