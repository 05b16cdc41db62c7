/* Correct code that leaves something in each of the runtime's tables. */
#import <objc/NSObject.h>

#include <objc/runtime.h>
#include <objcrt/cache.h>
#include <objcrt/trace.h>
#include <pthread.h>
#include <stdlib.h>

@protocol Greeting
- (id)greet;
@end

@interface Thing : NSObject
@property id held;
@property (weak) id observed;
@end

@implementation Thing
- (id)forwardingTargetForSelector:(SEL)selector
{
    return _held;
}
@end

static Thing *lasting;

static Class make_greeter(const char *name)
{
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    __block int greetings = 0;
    class_addIvar(cls, "number", sizeof(int), 2, "i");
    class_addProperty(cls, "number", &(objc_property_attribute_t){"T", "i"}, 1);
    class_addProtocol(cls, @protocol(Greeting));
    class_addMethod(cls, @selector(greet), imp_implementationWithBlock(^id(id self) {
                        return greetings++ ? self : @"hello";
                    }),
                    "@@:");
    objc_registerClassPair(cls);
    return cls;
}

static void *use_objects(void *greeter)
{
    Thing *thing = [Thing new];
    thing.held = [(__bridge Class)greeter new];
    thing.observed = thing.held;
    objc_setAssociatedObject(thing, "key", [Thing new], OBJC_ASSOCIATION_RETAIN);
    @try {
        @synchronized(thing) {
            @throw [(id<Greeting>)thing greet];
        }
    } @catch (id greeting) {
        if (!greeting)
            abort();
    }
    lasting = thing;
    return NULL;
}

void use_every_mechanism(void)
{
    objcrt_cache_set_counting(true);
    struct objcrt_trace *trace = objcrt_trace_start("Thing", "*", 8);
    Class passing = make_greeter("Passing"), staying = make_greeter("Staying");
    for (int i = 0; i < 2; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, use_objects, (__bridge void *)(i == 0 ? passing : staying));
        pthread_join(thread, NULL);
    }
    objcrt_cache_seal([Thing class]);
    objcrt_trace_stop(trace);
    objc_disposeClassPair(passing);
}
