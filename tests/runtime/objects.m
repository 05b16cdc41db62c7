/* Instances: their ivars, classes, associations and locks. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <objc/objc-sync.h>

typedef float float4 __attribute__((vector_size(16)));

/* Narrow's ivar is hidden from its subclass's compiler, as a library's would be. */
@interface Narrow : Mortal
@end

@interface Sliding : Narrow {
  @public
    char letter;
    float4 vector;
    unsigned bits : 3;
    id object;
    __weak id weak;
}
@end

@implementation Sliding
@end

@implementation Narrow {
  @public
    signed char hidden[21];
}
- (id)copyWithZone:(struct _NSZone *)zone
{
    return [Mortal newWithLabel:"copy"];
}
- (id)mutableCopyWithZone:(struct _NSZone *)zone
{
    return [Mortal newWithLabel:"mutable"];
}
@end

static ptrdiff_t offset_of(Class cls, const char *name)
{
    return ivar_getOffset(class_getInstanceVariable(cls, name));
}

TEST(ivars_come_after_hidden_ones_and_stay_aligned)
{
    Class cls = [Sliding class];
    Sliding *sliding = [[cls new] autorelease];
    assert_true(offset_of(cls, "letter") >= offset_of(cls, "hidden") + 21);
    assert_ptr_equal(&sliding->vector, (char *)sliding + offset_of(cls, "vector"));
    assert_int_equal((uintptr_t)&sliding->vector % 16, 0);
    assert_int_equal(class_getInstanceSize(cls), offset_of(cls, "weak") + sizeof(id));
}

TEST(ivars_are_listed_in_order_without_those_of_superclasses)
{
    unsigned count;
    assert_string_equal(NAMES_IN(class_copyIvarList([Sliding class], &count), ivar_getName),
                        "letter vector bits object weak");
    assert_int_equal(count, 5);
    assert_string_equal(ivar_getTypeEncoding(class_getInstanceVariable([Sliding class], "hidden")),
                        "[21c]");
    assert_null(class_getInstanceVariable([Narrow class], "letter"));
    assert_null(class_getClassVariable([Sliding class], "letter"));
    assert_non_null(class_getClassVariable([Sliding class], "isa"));
}

TEST(ivars_are_added_aligned_and_only_before_registration)
{
    Class cls = objc_allocateClassPair([NSObject class], "Built", 0);
    assert_true(class_addIvar(cls, "flag", 1, 0, "B"));
    assert_true(class_addIvar(cls, "wide", 16, 4, "D"));
    assert_false(class_addIvar(cls, "flag", 1, 0, "B"));
    assert_false(class_addIvar(cls, "huge", SIZE_MAX, 0, "?"));
    assert_false(class_addIvar(object_getClass(cls), "meta", 1, 0, "B"));
    class_setIvarLayout(cls, (const uint8_t *)"\x11");
    class_setWeakIvarLayout(cls, (const uint8_t *)"\x21");
    objc_registerClassPair(cls);
    assert_false(class_addIvar(cls, "late", 1, 0, "B"));
    assert_warns("the ivar layout of Built cannot be set*", ^{
        class_setIvarLayout(cls, NULL);
    });
    assert_int_equal(offset_of(cls, "flag"), 8);
    assert_int_equal(offset_of(cls, "wide"), 16);
    assert_int_equal(class_getInstanceSize(cls), 32);
    assert_string_equal((const char *)class_getIvarLayout(cls), "\x11");
    assert_string_equal((const char *)class_getWeakIvarLayout(cls), "\x21");
}

TEST(an_ivar_of_unknown_ownership_is_retained_only_on_request)
{
    Sliding *sliding = [[Sliding new] autorelease];
    id value = [Mortal newWithLabel:"dead"];
    void *read;
    Ivar ivar = object_setInstanceVariable(sliding, "object", value);
    assert_ptr_equal(object_getInstanceVariable(sliding, "object", &read), ivar);
    assert_ptr_equal(read, value);
    object_setIvar(sliding, ivar, nil);
    object_setInstanceVariableWithStrongDefault(sliding, "object", value);
    object_setInstanceVariableWithStrongDefault(sliding, "weak", value);
    [value release];
    assert_notes("");
    object_setIvarWithStrongDefault(sliding, ivar, nil);
    assert_notes("dead");
    assert_null(sliding->weak);
    assert_null(object_getInstanceVariable(sliding, "missing", &read));
    assert_null(read);
}

TEST(a_copy_has_the_extra_bytes_too)
{
    id original = [class_createInstance([NSObject class], 6) autorelease];
    assert_ptr_equal(object_getIndexedIvars(original), (char *)original + sizeof(Class));
    memcpy(object_getIndexedIvars(original), "extra", 6);
    id copy = [object_copy([original retain], 6) autorelease];
    [original release];
    assert_string_equal(object_getIndexedIvars(copy), "extra");
    assert_int_equal([copy retainCount], 1);
}

/* Apple's manual calls the second argument "the size of the object", and callers pass just that. */
TEST(a_copy_reads_no_further_than_the_original)
{
    enum { LARGE = 4 << 20 };
    id copy = object_copy([[NSObject new] autorelease], LARGE);
    static char zeros[4096];
    assert_memory_equal(object_getIndexedIvars(copy), zeros, sizeof zeros);
    assert_null(object_dispose(copy));
}

TEST(a_change_of_class_keeps_the_count_and_the_side_tables)
{
    Class other = make_subclass([Mortal class]);
    id object = [[Mortal newWithLabel:"dead"] retain];
    __weak id weak = object;
    assert_ptr_equal(object_setClass(object, other), [Mortal class]);
    assert_ptr_equal([object class], other);
    [object release];
    assert_notes("");
    [object release];
    assert_notes("dead");
    assert_null(weak);
}

static const char key;

static void associate(id object, const void *its_key, const char *label,
                      objc_AssociationPolicy policy)
{
    id value = [Narrow newWithLabel:label];
    objc_setAssociatedObject(object, its_key, value, policy);
    [value release];
}

TEST(destructing_an_instance_leaves_its_memory_fit_for_another)
{
    void *storage[4] = {0};
    for (int i = 0; i < 2; i++) {
        id object = objc_constructInstance([NSObject class], storage);
        assert_int_equal([object retainCount], 1);
        __weak id weak = [object retain];
        associate(object, &key, "value", OBJC_ASSOCIATION_RETAIN);
        assert_ptr_equal(objc_destructInstance(object), storage);
        assert_notes("value");
        assert_null(weak);
    }
}

TEST(each_association_policy_owns_what_it_says)
{
    const struct {
        objc_AssociationPolicy policy;
        const char *when_set, *when_removed;
    } cases[] = {{OBJC_ASSOCIATION_ASSIGN, "value", ""},
                 {OBJC_ASSOCIATION_RETAIN_NONATOMIC, "", "value"},
                 {OBJC_ASSOCIATION_RETAIN, "", "value"},
                 {OBJC_ASSOCIATION_COPY_NONATOMIC, "value", "copy"},
                 {OBJC_ASSOCIATION_COPY, "value", "copy"}};
    id object = [[NSObject new] autorelease];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        associate(object, &key, "value", cases[i].policy);
        assert_notes(cases[i].when_set);
        objc_setAssociatedObject(object, &key, nil, OBJC_ASSOCIATION_ASSIGN);
        assert_notes(cases[i].when_removed);
        assert_null(objc_getAssociatedObject(object, &key));
    }
}

TEST(an_atomic_association_outlives_its_replacement_until_the_pool_ends)
{
    @autoreleasepool {
        associate([Mortal class], NULL, "value", OBJC_ASSOCIATION_RETAIN);
        Mortal *value = objc_getAssociatedObject([Mortal class], NULL);
        objc_removeAssociatedObjects([Mortal class]);
        assert_string_equal(value.label, "value");
        assert_notes("");
    }
    assert_notes("value");
}

TEST(many_keys_are_kept_apart_and_all_die_with_the_object)
{
    static char keys[300];
    int before = Mortal.living;
    id object = [Mortal new];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        associate(object, &keys[i], &keys[i], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_ptr_equal([objc_getAssociatedObject(object, &keys[i]) label], &keys[i]);
    [object release];
    assert_int_equal(Mortal.living, before);
}

TEST(an_association_made_while_the_others_are_released_dies_too)
{
    Class cls = make_subclass([NSObject class]);
    __block id object = [Mortal newWithLabel:"object"];
    class_addMethod(cls, @selector(dealloc), imp_implementationWithBlock(^(id self) {
                        associate(object, &key, "late", OBJC_ASSOCIATION_RETAIN);
                        object_dispose(self);
                    }),
                    "v@:");
    id value = [cls new];
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    [object release];
    assert_notes("object late");
}

TEST(the_accessor_functions_retain_or_copy_and_release_the_old_value)
{
    Sliding *sliding = [[Sliding new] autorelease];
    ptrdiff_t offset = offset_of([Sliding class], "object");
    id value = [Narrow newWithLabel:"value"];
    objc_setProperty(sliding, NULL, offset, value, YES, 2);
    objc_setProperty(sliding, NULL, offset, value, NO, 1);
    objc_setProperty_atomic_copy(sliding, NULL, value, offset);
    objc_setProperty_nonatomic_copy(sliding, NULL, value, offset);
    objc_setProperty_nonatomic(sliding, NULL, value, offset);
    assert_notes("mutable copy copy copy");
    [value release];
    objc_setProperty_atomic(sliding, NULL, value, offset);
    assert_ptr_equal(objc_getProperty(sliding, NULL, offset, NO), value);
    objc_setProperty(sliding, NULL, offset, nil, NO, 0);
    assert_notes("value");
}

TEST(a_structure_is_copied_even_onto_itself)
{
    char text[] = "abcdef";
    objc_copyStruct(text, text, sizeof text, YES, NO);
    objc_copyStruct(text + 1, text, 3, NO, NO);
    assert_string_equal(text, "aabcef");
}

static bool another_thread_can_enter(id object)
{
    __block bool entered;
    join_thread(start_thread(^{
        entered = objc_sync_try_enter(object);
        assert_int_equal(objc_sync_exit(object),
                         entered ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    }));
    return entered;
}

TEST(a_lock_is_recursive_and_belongs_to_one_thread_and_object)
{
    id object = [[NSObject new] autorelease];
    @synchronized(object) {
        assert_int_equal(objc_sync_enter(object), OBJC_SYNC_SUCCESS);
        assert_int_equal(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
        assert_false(another_thread_can_enter(object));
        assert_true(another_thread_can_enter([NSObject class]));
    }
    assert_true(another_thread_can_enter(object));
    assert_int_equal(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
}

TEST(a_throw_leaves_the_lock)
{
    id object = [[NSObject new] autorelease];
    @try {
        @synchronized(object) {
            @throw object;
        }
    } @catch (id thrown) {
        note("%d", another_thread_can_enter(object));
    }
    assert_notes("1");
}

TEST(a_thread_can_hold_many_locks_and_leave_them_in_any_order)
{
    static id objects[2000];
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        objc_sync_enter(objects[i] = [[NSObject new] autorelease]);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        assert_int_equal(objc_sync_exit(objects[i * 7 % COUNT_OF(objects)]), OBJC_SYNC_SUCCESS);
}

TEST(a_lock_excludes_other_threads)
{
    __block volatile long total = 0;
    run_threads(4, ^(int index) {
        for (int i = 0; i < 20000; i++) {
            @synchronized([Mortal class]) {
                total++;
            }
        }
    });
    assert_int_equal(total, 4 * 20000);
}
