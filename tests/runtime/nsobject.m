/* NSObject's methods, and what the API answers for nil. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <Block.h>
#include <objc/objc-arc.h>
#include <objc/objc-runtime.h>
#include <objc/objc-sync.h>

@protocol Marked
@end

@interface Parent : NSObject <Marked>
@end

@implementation Parent
- (id)first:(id)first second:(id)second
{
    return second;
}
- (id)copyWithZone:(struct _NSZone *)zone
{
    return @"copy";
}
- (id)mutableCopyWithZone:(struct _NSZone *)zone
{
    return @"mutable";
}
@end

@interface Child : Parent
@end

@implementation Child
@end

@interface Impostor : NSObject
@end

@implementation Impostor
- (Class)class
{
    return [Child class];
}
@end

static void assert_passes_for_a_child(id object)
{
    assert_ptr_equal([object class], [Child class]);
    assert_ptr_equal([object superclass], [Parent class]);
    assert_true([object isKindOfClass:[Parent class]]);
    assert_true(objc_opt_isKindOfClass(object, [Parent class]));
    assert_false([object isKindOfClass:[Impostor class]]);
    assert_false([object isKindOfClass:Nil]);
    assert_true([object isMemberOfClass:[Child class]]);
    assert_false([object isMemberOfClass:[Parent class]]);
    assert_true([object conformsToProtocol:@protocol(Marked)]);
    assert_true([object respondsToSelector:@selector(first:second:)]);
    assert_false([object respondsToSelector:@selector(alloc)]);
    assert_false([object respondsToSelector:NULL]);
    assert_false([object isProxy]);
}

TEST(an_instance_answers_by_what_its_class_method_says)
{
    assert_passes_for_a_child([[Child new] autorelease]);
    assert_passes_for_a_child([[Impostor new] autorelease]);
}

TEST(a_class_answers_as_an_instance_of_its_metaclass)
{
    id cls = [Child class];
    assert_ptr_equal([cls class], cls);
    assert_ptr_equal([cls superclass], [Parent class]);
    assert_false([cls isKindOfClass:cls]);
    assert_true([cls isKindOfClass:[NSObject class]]);
    assert_true([cls isMemberOfClass:object_getClass(cls)]);
    assert_true([cls isSubclassOfClass:cls] && [cls isSubclassOfClass:[NSObject class]]);
    assert_false([Parent isSubclassOfClass:cls]);
    assert_true([cls conformsToProtocol:@protocol(NSObject)]);
    assert_true([cls respondsToSelector:@selector(alloc)]);
    assert_false([cls respondsToSelector:@selector(first:second:)]);
    assert_true([cls instancesRespondToSelector:@selector(first:second:)]);
    assert_ptr_equal([cls copy], cls);
    assert_ptr_equal([cls mutableCopy], cls);
}

TEST(equality_is_identity)
{
    id objects[] = {[[Child new] autorelease], [[Child new] autorelease], [Child class]};
    for (size_t i = 0; i < 3 * 3; i++) {
        assert_int_equal([objects[i / 3] isEqual:objects[i % 3]], i / 3 == i % 3);
        assert_int_equal([objects[i / 3] hash] == [objects[i % 3] hash], i / 3 == i % 3);
    }
}

TEST(copying_is_left_to_the_zone_methods)
{
    assert_ptr_equal([[[Child new] autorelease] copy], @"copy");
    assert_ptr_equal([[[Child new] autorelease] mutableCopy], @"mutable");
    assert_dies("-\\[NSObject copyWithZone:\\]: unrecognized selector*", ^{
        [[NSObject new] copy];
    });
}

TEST(a_selector_is_performed_with_its_arguments)
{
    id child = [[Child new] autorelease];
    SEL two = @selector(first:second:);
    assert_ptr_equal([child performSelector:@selector(self)], child);
    assert_ptr_equal([child performSelector:two withObject:nil withObject:child], child);
    assert_true((BOOL)(char)(uintptr_t)[Child performSelector:@selector(isEqual:)
                                                   withObject:[Child class]]);
    assert_ptr_equal([child methodForSelector:two], [Parent instanceMethodForSelector:two]);
    assert_dies("-\\[Child <null selector>\\]: unrecognized selector*", ^{
        [child performSelector:NULL];
    });
}

#define assert_empty_list(call)                                                                    \
    do {                                                                                           \
        unsigned count = 9;                                                                        \
        assert_null(call);                                                                         \
        assert_int_equal(count, 0);                                                                \
    } while (0)

TEST(a_list_of_nil_is_null_and_has_no_entries)
{
    assert_empty_list(class_copyIvarList(Nil, &count));
    assert_empty_list(class_copyMethodList(Nil, &count));
    assert_empty_list(class_copyPropertyList(Nil, &count));
    assert_empty_list(class_copyProtocolList(Nil, &count));
    assert_empty_list(property_copyAttributeList(NULL, &count));
    assert_empty_list(protocol_copyProtocolList(nil, &count));
    assert_empty_list(protocol_copyPropertyList(nil, &count));
    assert_empty_list(protocol_copyPropertyList2(nil, &count, YES, NO));
    assert_empty_list(protocol_copyMethodDescriptionList(nil, YES, YES, &count));
    assert_empty_list(objc_copyClassNamesForImage(NULL, &count));
}

TEST(nil_has_the_documented_names)
{
    assert_string_equal(class_getName(Nil), "");
    assert_string_equal(object_getClassName(nil), "nil");
    assert_string_equal(protocol_getName(nil), "nil");
    assert_string_equal(sel_getName(NULL), "<null selector>");
}

TEST(every_question_about_a_nil_object_is_answered_with_zero)
{
    Ivar isa = class_getInstanceVariable([NSObject class], "isa");
    id object = [[Child new] autorelease];
    assert_false(object_getClass(nil) || object_setClass(nil, [Child class]) ||
                 object_isClass(nil) || object_getIndexedIvars(nil));
    assert_false(object_copy(nil, 0) || object_dispose(nil) || objc_destructInstance(nil));
    assert_false(object_getIvar(nil, isa) || object_getIvar(object, NULL));
    assert_false(object_getInstanceVariable(nil, "isa", NULL) ||
                 object_setInstanceVariable(object, NULL, NULL) ||
                 object_setInstanceVariableWithStrongDefault(nil, "isa", NULL));
    assert_false(objc_retain(nil) || objc_autorelease(nil) || objc_retainAutorelease(nil) ||
                 objc_retainBlock(nil) || objc_retainAutoreleaseReturnValue(nil));
    assert_false(objc_getAssociatedObject(nil, NULL) || objc_sync_enter(nil) ||
                 objc_sync_exit(nil));
    assert_false(_Block_copy(NULL) || imp_getBlock(NULL) || imp_removeBlock(NULL));
}

TEST(every_question_about_a_nil_class_or_name_is_answered_with_zero)
{
    Class cls = [Child class];
    SEL hash = @selector(hash);
    assert_false(objc_getClass(NULL) || objc_lookUpClass(NULL) || objc_getMetaClass(NULL));
    assert_false(class_isMetaClass(Nil) || class_getSuperclass(Nil) || class_getVersion(Nil) ||
                 class_getInstanceSize(Nil) || class_getImageName(Nil));
    assert_false(class_getInstanceVariable(Nil, "isa") || class_getInstanceVariable(cls, NULL) ||
                 class_getClassVariable(Nil, "isa") || class_addIvar(Nil, "x", 1, 0, "c"));
    assert_false(class_getIvarLayout(Nil) || class_getWeakIvarLayout(Nil));
    assert_false(class_getInstanceMethod(Nil, hash) || class_getInstanceMethod(cls, NULL) ||
                 class_getClassMethod(Nil, hash) || class_getClassMethod(cls, NULL));
    assert_false(class_getMethodImplementation(Nil, hash) || class_respondsToSelector(Nil, hash) ||
                 class_getMethodImplementation(cls, NULL) || class_respondsToSelector(cls, NULL));
    assert_false(class_addMethod(Nil, hash, AS_IMP(abort), "") ||
                 class_replaceMethod(Nil, hash, AS_IMP(abort), ""));
    assert_false(class_getProperty(Nil, "hash") || class_getProperty(cls, NULL) ||
                 class_addProperty(Nil, "x", NULL, 0) || class_addProperty(cls, NULL, NULL, 0));
    assert_false(class_conformsToProtocol(Nil, @protocol(Marked)) || class_addProtocol(cls, nil) ||
                 class_conformsToProtocol(cls, nil));
    assert_false(class_createInstance(Nil, 0) || objc_constructInstance(cls, NULL) ||
                 objc_duplicateClass(Nil, "X", 0) || objc_allocateClassPair(cls, NULL, 0));
}

TEST(every_question_about_a_null_member_is_answered_with_zero)
{
    Protocol *marked = @protocol(Marked);
    assert_false(sel_registerName(NULL) || sel_isMapped(NULL) || sel_lookUpByName(NULL));
    assert_false(method_getName(NULL) || method_getImplementation(NULL) ||
                 method_getTypeEncoding(NULL) || method_getDescription(NULL));
    assert_false(method_getNumberOfArguments(NULL) || method_copyReturnType(NULL) ||
                 method_copyArgumentType(NULL, 0) || method_setImplementation(NULL, AS_IMP(abort)));
    assert_false(ivar_getName(NULL) || ivar_getTypeEncoding(NULL) || ivar_getOffset(NULL));
    assert_false(property_getName(NULL) || property_getAttributes(NULL) ||
                 property_copyAttributeValue(NULL, "T"));
    assert_false(objc_getProtocol(NULL) || protocol_isEqual(marked, nil) ||
                 protocol_conformsToProtocol(nil, marked) ||
                 protocol_conformsToProtocol(marked, nil));
    assert_false(protocol_getProperty(nil, "x", YES, YES) ||
                 protocol_getMethodDescription(nil, @selector(hash), YES, YES).name ||
                 _protocol_getMethodTypeEncoding(marked, NULL, YES, YES));
}

TEST(a_change_to_nil_is_ignored_in_silence)
{
    struct outcome outcome = run_in_child(^{
        Method hash = class_getInstanceMethod([NSObject class], @selector(hash));
        method_exchangeImplementations(hash, NULL);
        object_setIvar(nil, class_getInstanceVariable([NSObject class], "isa"), nil);
        class_setVersion(Nil, 1);
        class_setIvarLayout(Nil, NULL);
        class_replaceProperty(Nil, "x", NULL, 0);
        objc_registerClassPair(Nil);
        objc_disposeClassPair(Nil);
        objc_registerProtocol(nil);
        protocol_addProtocol(nil, @protocol(Marked));
        objc_setAssociatedObject(nil, NULL, @"text", OBJC_ASSOCIATION_RETAIN);
        objc_removeAssociatedObjects(nil);
        objc_release(nil);
        _Block_release(NULL);
    });
    assert_int_equal(outcome.status, 0);
    assert_string_equal(outcome.output, "");
}
