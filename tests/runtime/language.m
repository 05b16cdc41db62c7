/* Categories, +load, direct methods, root classes and for-in, within one image. */
#import "tests/runtime/harness.h"

#include <objcrt/inspect.h>

static char start_up[256];

static void note_start_up(const char *event)
{
    size_t used = strlen(start_up);
    snprintf(start_up + used, sizeof start_up - used, "%s ", event);
}

__attribute__((constructor(101))) static void earliest_constructor(void)
{
    note_start_up("constructor");
}

@protocol Extra
@end

@interface Base : NSObject
- (const char *)who;
+ (const char *)who;
@end

@interface Middle : Base
@end

@interface Leaf : Middle
@end

@interface Base (Patch) <Extra>
@property (readonly) int added;
@property (class, readonly) int addedToClass;
@end

/* In the file a category comes before its class, and a subclass before its superclass. */
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Base (Patch)
+ (void)load
{
    note_start_up("category");
}
- (const char *)who
{
    return "category";
}
+ (const char *)who
{
    return "category";
}
- (int)added
{
    return 1;
}
+ (int)addedToClass
{
    return 2;
}
@end

@implementation Leaf
+ (void)load
{
    note_start_up("leaf");
}
@end

@implementation Middle
@end

@implementation Base
+ (void)load
{
    note_start_up("base");
}
+ (void)initialize
{
    note_start_up("initialize");
}
- (const char *)who
{
    return "class";
}
+ (const char *)who
{
    return "class";
}
@end

TEST(load_goes_to_superclasses_then_subclasses_then_categories_and_is_not_inherited)
{
    assert_string_equal(start_up, "base leaf category constructor ");
}

TEST(a_category_hides_the_methods_of_its_class)
{
    assert_string_equal([[Leaf new] who], "category");
    assert_string_equal([Leaf who], "category");
    assert_string_equal(NAMES_IN(class_copyMethodList([Base class], NULL), method_getName),
                        "who added who");
}

TEST(a_category_adds_protocols_and_both_kinds_of_property)
{
    assert_true(class_conformsToProtocol([Base class], @protocol(Extra)));
    assert_non_null(class_getProperty([Leaf class], "added"));
    assert_non_null(class_getProperty(objc_getMetaClass("Leaf"), "addedToClass"));
    assert_int_equal([Leaf new].added + Leaf.addedToClass, 3);
}

TEST(a_method_knows_its_owner_and_category)
{
    Class owner;
    Method method = objcrt_class_find_method([Leaf class], @selector(who), &owner);
    assert_ptr_equal(owner, [Base class]);
    assert_string_equal(objcrt_method_category(owner, method), "Patch");
    method = objcrt_class_find_method([Leaf class], @selector(hash), &owner);
    assert_null(objcrt_method_category(owner, method));
}

@implementation NSObject (Everywhere)
- (int)everywhere
{
    return 9;
}
@end

TEST(a_category_on_the_root_reaches_classes_blocks_literals_and_protocols)
{
    int captured = 0;
    id receivers[] = {
        [Leaf class],
        objc_getMetaClass("Leaf"),
        @"text",
        @protocol(Extra),
        ^{
            return captured;
}
}
;
for (size_t i = 0; i < COUNT_OF(receivers); i++)
    assert_int_equal([receivers[i] everywhere], 9);
}

@interface Direct : NSObject
@property (direct) int value;
+ (int)answer __attribute__((objc_direct));
@end

@implementation Direct
+ (void)initialize
{
    note("initialize");
}
+ (int)answer
{
    note("answer");
    return 42;
}
@end

TEST(a_direct_class_method_runs_after_initialize)
{
    assert_int_equal([Direct answer], 42);
    assert_notes("initialize answer");
}

TEST(a_direct_method_is_unknown_to_the_runtime_and_answers_for_nil)
{
    Direct *direct = [Direct new], *nothing = nil;
    direct.value = 3;
    assert_int_equal(direct.value, 3);
    assert_int_equal(nothing.value, 0);
    assert_false([direct respondsToSelector:sel_registerName("value")]);
}

/* A root class with no methods of its own for memory: they are added from C below. */
OBJC_ROOT_CLASS
@interface Root {
    Class isa;
}
@end

@implementation Root
+ (id)alloc
{
    note("alloc");
    return _objc_rootAlloc(self);
}
- (id)init
{
    note("init");
    return _objc_rootInit(self);
}
- (int)either
{
    return object_isClass(self) ? 1 : 2;
}
@end

static void note_and_dispose(void *self, SEL _cmd)
{
    note("dealloc");
    _objc_rootDealloc((__bridge id)self);
}

static void give_root_its_counting(void)
{
    Class root = objc_getClass("Root");
    class_addMethod(root, sel_registerName("retain"), AS_IMP(_objc_rootRetain), "@@:");
    class_addMethod(root, sel_registerName("release"), AS_IMP(_objc_rootRelease), "v@:");
    class_addMethod(root, sel_registerName("autorelease"), AS_IMP(_objc_rootAutorelease), "@@:");
    class_addMethod(root, sel_registerName("dealloc"), AS_IMP(note_and_dispose), "v@:");
}

TEST(another_root_class_gets_real_messages_and_works_with_arc)
{
    give_root_its_counting();
    __weak Root *weak;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Root *root = [[Root alloc] init];
        weak = root;
        assert_int_equal([weak either], 2);
        assert_int_equal([Root either], 1);
    }
    assert_null(weak);
    assert_notes("alloc init dealloc");
}

TEST(a_root_class_that_cannot_forward_still_names_the_selector)
{
    assert_dies("+\\[Root hash\\]: unrecognized selector sent to class 0x*", ^{
        [(id)objc_getClass("Root") hash];
    });
}

struct enumeration_state {
    unsigned long state;
    __unsafe_unretained id *items;
    unsigned long *mutations;
    unsigned long extra[5];
};

@interface Trio : NSObject
@property unsigned long mutations;
@end

@implementation Trio
- (NSUInteger)countByEnumeratingWithState:(struct enumeration_state *)state
                                  objects:(__unsafe_unretained id[])buffer
                                    count:(NSUInteger)room
{
    buffer[0] = self;
    state->items = buffer;
    state->mutations = &_mutations;
    return state->state++ < 3;
}
@end

static void mutate_while_enumerating(void)
{
    for (Trio *same in [Trio new])
        same.mutations++;
}

static void note_mutation(id collection)
{
    note("%s", object_getClassName(collection));
}

TEST(a_mutation_during_for_in_is_fatal_unless_there_is_a_handler)
{
    assert_dies("Trio 0x* was mutated while being enumerated", ^{
        mutate_while_enumerating();
    });
    objc_setEnumerationMutationHandler(note_mutation);
    mutate_while_enumerating();
    assert_notes("Trio Trio");
}
