/* The root class. Compiled with -fno-objc-arc.
 * The fast paths do what these methods do; class/overrides.c sees when they no longer may. */
#import <objc/NSObject.h>

#include "runtime/dispatch/forward.h"

#include <objc/objc-abi.h>
#include <objcrt/zone.h>

@protocol ObjcrtCopying
- (id)copyWithZone:(struct _NSZone *)zone;
- (id)mutableCopyWithZone:(struct _NSZone *)zone;
@end

static BOOL inherits(Class cls, Class ancestor)
{
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

static BOOL conforms(Class cls, Protocol *protocol)
{
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

/* A class is an object, and inherits the instance methods below unless it has its own. */
@implementation NSObject

+ (void)load
{
}

+ (void)initialize
{
}

#pragma mark Life and death

+ (instancetype)alloc
{
    return _objc_rootAlloc(self);
}

+ (instancetype)allocWithZone:(struct _NSZone *)zone
{
    return _objc_rootAllocWithZone(self, zone);
}

+ (instancetype)new
{
    return objc_alloc_init(self);
}

- (instancetype)init
{
    return self;
}

- (void)dealloc
{
    _objc_rootDealloc(self);
}

- (struct _NSZone *)zone
{
    return objcrt_object_zone(self);
}

- (id)copy
{
    return [(id<ObjcrtCopying>)self copyWithZone:NULL];
}

- (id)mutableCopy
{
    return [(id<ObjcrtCopying>)self mutableCopyWithZone:NULL];
}

+ (id)copyWithZone:(struct _NSZone *)zone
{
    return (id)self;
}

+ (id)mutableCopyWithZone:(struct _NSZone *)zone
{
    return (id)self;
}

#pragma mark Counting references

- (instancetype)retain
{
    return _objc_rootRetain(self);
}

- (oneway void)release
{
    _objc_rootRelease(self);
}

- (instancetype)autorelease
{
    return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount
{
    return _objc_rootRetainCount(self);
}

- (BOOL)allowsWeakReference
{
    return !_objc_rootIsDeallocating(self);
}

- (BOOL)retainWeakReference
{
    return _objc_rootTryRetain(self);
}

#pragma mark Classes are not counted

+ (id)retain
{
    return (id)self;
}

+ (oneway void)release
{
}

+ (id)autorelease
{
    return (id)self;
}

+ (NSUInteger)retainCount
{
    return NSUIntegerMax;
}

+ (BOOL)allowsWeakReference
{
    return YES;
}

+ (BOOL)retainWeakReference
{
    return YES;
}

+ (void)dealloc
{
}

#pragma mark Identity

- (instancetype)self
{
    return self;
}

- (BOOL)isEqual:(id)object
{
    return self == object;
}

+ (BOOL)isEqual:(id)object
{
    return (id)self == object;
}

- (NSUInteger)hash
{
    return (NSUInteger)self;
}

+ (NSUInteger)hash
{
    return (NSUInteger)self;
}

- (BOOL)isProxy
{
    return NO;
}

#pragma mark Classes and protocols

+ (Class)class
{
    return self;
}

- (Class)class
{
    return object_getClass(self);
}

+ (Class)superclass
{
    return class_getSuperclass(self);
}

- (Class)superclass
{
    return class_getSuperclass([self class]);
}

+ (BOOL)isKindOfClass:(Class)cls
{
    return inherits(object_getClass(self), cls);
}

- (BOOL)isKindOfClass:(Class)cls
{
    return inherits([self class], cls);
}

+ (BOOL)isMemberOfClass:(Class)cls
{
    return object_getClass(self) == cls;
}

- (BOOL)isMemberOfClass:(Class)cls
{
    return [self class] == cls;
}

+ (BOOL)isSubclassOfClass:(Class)cls
{
    return inherits(self, cls);
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol
{
    return conforms(self, protocol);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol
{
    return conforms([self class], protocol);
}

#pragma mark Messages

+ (BOOL)respondsToSelector:(SEL)selector
{
    return class_respondsToSelector(object_getClass(self), selector);
}

- (BOOL)respondsToSelector:(SEL)selector
{
    return class_respondsToSelector(objc_opt_class(self), selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector
{
    return class_respondsToSelector(self, selector);
}

- (IMP)methodForSelector:(SEL)selector
{
    if (!selector)
        [self doesNotRecognizeSelector:selector];
    return class_getMethodImplementation(object_getClass(self), selector);
}

+ (IMP)instanceMethodForSelector:(SEL)selector
{
    if (!selector)
        [self doesNotRecognizeSelector:selector];
    return class_getMethodImplementation(self, selector);
}

/* A method ignores the arguments that it does not take. */
static id perform(NSObject *receiver, SEL selector, id first, id second)
{
    if (!selector)
        [receiver doesNotRecognizeSelector:selector];
    return ((id(*)(id, SEL, id, id))objc_msgSend)(receiver, selector, first, second);
}

- (id)performSelector:(SEL)selector
{
    return perform(self, selector, nil, nil);
}

- (id)performSelector:(SEL)selector withObject:(id)object
{
    return perform(self, selector, object, nil);
}

- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second
{
    return perform(self, selector, first, second);
}

+ (BOOL)resolveClassMethod:(SEL)selector
{
    return NO;
}

+ (BOOL)resolveInstanceMethod:(SEL)selector
{
    return NO;
}

- (id)forwardingTargetForSelector:(SEL)selector
{
    return nil;
}

- (void)doesNotRecognizeSelector:(SEL)selector
{
    forward_report_unrecognized(self, selector);
}

@end
