/* Finding, making, changing and disposing of classes. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <dlfcn.h>
#include <elf.h>
#include <objcrt/inspect.h>

@protocol Tame
@end

@interface Animal : NSObject <Tame>
@property long legs;
+ (int)kingdom;
- (const char *)sound;
@end

@implementation Animal
+ (int)kingdom
{
    return 1;
}
- (const char *)sound
{
    return "breath";
}
@end

@interface AnimalDog : Animal
@end

@implementation AnimalDog
- (const char *)inheritedSound
{
    return [super sound];
}
@end

@interface Robot : NSObject
@end

@implementation Robot
+ (void)initialize
{
    note("initialize");
}
+ (int)kingdom
{
    return 2;
}
- (const char *)sound
{
    return "beep";
}
@end

@interface NeverUsed : Animal
@end

@implementation NeverUsed
@end

static const char *purr(id self, SEL _cmd)
{
    return "purr";
}

TEST(a_class_is_found_by_name)
{
    assert_ptr_equal(objc_getClass("Animal"), [Animal class]);
    assert_ptr_equal(objc_lookUpClass("Animal"), [Animal class]);
    assert_ptr_equal(objc_getRequiredClass("Animal"), [Animal class]);
    assert_ptr_equal(objc_getMetaClass("Animal"), object_getClass([Animal class]));
    assert_null(objc_getClass("animal"));
    assert_null(objc_lookUpClass(""));
    assert_null(objc_getMetaClass("Unicorn"));
}

TEST(a_required_class_that_is_missing_is_fatal)
{
    assert_dies("*Unicorn*", ^{
        objc_getRequiredClass("Unicorn");
    });
}

TEST(a_metaclass_can_be_asked_about_before_its_class_is_used)
{
    Class metaclass = objc_getMetaClass("NeverUsed");
    assert_true(class_isMetaClass(metaclass));
    assert_string_equal(class_getName(metaclass), "NeverUsed");
    assert_non_null(class_getInstanceMethod(metaclass, @selector(kingdom)));
}

TEST(metaclasses_mirror_their_classes_and_end_at_the_root)
{
    Class root = [NSObject class], root_meta = object_getClass(root);
    Class meta = object_getClass([AnimalDog class]);
    assert_false(class_isMetaClass([AnimalDog class]));
    assert_ptr_equal(class_getSuperclass(meta), object_getClass([Animal class]));
    assert_ptr_equal(object_getClass(meta), root_meta);
    assert_ptr_equal(object_getClass(root_meta), root_meta);
    assert_ptr_equal(class_getSuperclass(root_meta), root);
    assert_null(class_getSuperclass(root));
}

TEST(only_classes_and_metaclasses_are_classes)
{
    assert_true(object_isClass([Animal class]));
    assert_true(object_isClass(objc_getMetaClass("Animal")));
    assert_false(object_isClass([[Animal new] autorelease]));
    assert_string_equal(object_getClassName([Animal class]), "Animal");
}

TEST(the_class_list_fills_no_more_than_its_buffer)
{
    unsigned count;
    Class *all = objc_copyClassList(&count);
    assert_null(all[count]);
    assert_matches(NAMES_IN(all, class_getName), "*AnimalDog*");
    Class buffer[3] = {Nil};
    assert_int_equal(objc_getClassList(NULL, 0), count);
    assert_int_equal(objc_getClassList(buffer, 2), count);
    assert_non_null(buffer[1]);
    assert_null(buffer[2]);
}

TEST(a_version_belongs_to_one_class)
{
    class_setVersion([Animal class], 7);
    assert_int_equal(class_getVersion([Animal class]), 7);
    assert_int_equal(class_getVersion([AnimalDog class]), 0);
}

TEST(a_new_class_is_found_only_once_it_is_registered)
{
    char name[] = "Cat";
    Class cat = objc_allocateClassPair([Animal class], name, 0);
    name[0] = 'R';
    assert_true(class_addMethod(cat, @selector(sound), AS_IMP(purr), "*@:"));
    assert_null(objc_getClass("Cat"));
    objc_registerClassPair(cat);
    assert_ptr_equal(objc_getClass("Cat"), cat);
    assert_string_equal([[[cat new] autorelease] sound], "purr");
    assert_int_equal([cat kingdom], 1);
    assert_null(class_getImageName(cat));
}

TEST(a_class_needs_a_free_name_and_a_finished_superclass)
{
    assert_null(objc_allocateClassPair([NSObject class], "Animal", 0));
    assert_null(objc_allocateClassPair(objc_getMetaClass("Animal"), "BelowMeta", 0));
    Class unfinished = objc_allocateClassPair([NSObject class], "Unfinished", 0);
    assert_null(objc_allocateClassPair(unfinished, "TooSoon", 0));
    objc_disposeClassPair(unfinished);
}

TEST(the_first_class_to_register_a_name_keeps_it)
{
    Class first = objc_allocateClassPair([NSObject class], "Twin", 0);
    Class second = objc_allocateClassPair([NSObject class], "Twin", 0);
    objc_registerClassPair(first);
    assert_warns("*Twin*", ^{
        objc_registerClassPair(second);
    });
    objc_disposeClassPair(second);
    assert_ptr_equal(objc_getClass("Twin"), first);
    assert_warns("*Twin is not under construction", ^{
        objc_registerClassPair(first);
    });
}

TEST(a_class_and_its_metaclass_have_zeroed_extra_bytes)
{
    static const char zeros[24];
    Class cls = objc_allocateClassPair([NSObject class], "Roomy", sizeof zeros);
    objc_registerClassPair(cls);
    memset(object_getIndexedIvars(cls), 0xff, sizeof zeros);
    assert_memory_equal(object_getIndexedIvars(object_getClass(cls)), zeros, sizeof zeros);
    assert_ptr_equal([cls self], cls);
}

TEST(a_new_root_class_is_its_metaclass_superclass)
{
    Class root = make_subclass(Nil), meta = object_getClass(root);
    assert_ptr_equal(class_getSuperclass(meta), root);
    assert_ptr_equal(object_getClass(meta), meta);
    assert_int_equal(class_getInstanceSize(root), sizeof(Class));
    class_addMethod(root, @selector(sound), AS_IMP(purr), "*@:");
    assert_string_equal([(Animal *)root sound], "purr");
}

TEST(a_class_can_be_built_in_the_callers_storage)
{
    static void *storage[2][5];
    Class cls =
        objc_initializeClassPair([Animal class], "InPlace", (Class)storage[0], (Class)storage[1]);
    assert_ptr_equal(cls, storage[0]);
    objc_registerClassPair(cls);
    assert_ptr_equal(objc_getMetaClass("InPlace"), storage[1]);
    assert_string_equal([[[cls new] autorelease] sound], "breath");
}

TEST(a_disposed_class_frees_its_name_and_leaves_nothing_behind)
{
    for (int i = 0; i < 100; i++) {
        Class cls = objc_allocateClassPair([Animal class], "Mayfly", 0);
        if (i % 2)
            class_addMethod(cls, @selector(sound), AS_IMP(purr), "*@:");
        class_addIvar(cls, "age", 8, 3, "q");
        class_addProperty(cls, "age", NULL, 0);
        class_addProtocol(cls, @protocol(Tame));
        objc_registerClassPair(cls);
        Animal *mayfly = [cls new];
        assert_string_equal([mayfly sound], i % 2 ? "purr" : "breath");
        [mayfly release];
        objc_disposeClassPair(cls);
        assert_null(objc_getClass("Mayfly"));
    }
}

TEST(a_disposed_class_loses_its_associations_and_weak_references)
{
    Class cls = make_subclass([NSObject class]);
    id weak = nil, value = [Mortal newWithLabel:"value"];
    objc_storeWeak(&weak, cls);
    objc_setAssociatedObject(cls, &weak, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    objc_disposeClassPair(cls);
    assert_notes("value");
    assert_null(weak);
}

TEST(a_compiled_class_or_one_with_subclasses_is_not_disposed_of)
{
    assert_warns("Animal cannot be disposed of*", ^{
        objc_disposeClassPair([Animal class]);
    });
    Class parent = make_subclass([NSObject class]), child = make_subclass(parent);
    assert_warns("*it has the subclass Made*", ^{
        objc_disposeClassPair(parent);
    });
    assert_true([child isSubclassOfClass:parent]);
}

TEST(a_duplicate_starts_the_same_and_changes_alone)
{
    Class copy = objc_duplicateClass([Animal class], "Clone", 0);
    assert_ptr_equal(objc_getClass("Clone"), copy);
    assert_ptr_equal(class_getSuperclass(copy), [NSObject class]);
    assert_int_equal(class_getInstanceSize(copy), class_getInstanceSize([Animal class]));
    assert_true(class_conformsToProtocol(copy, @protocol(Tame)));
    assert_non_null(class_getProperty(copy, "legs"));
    assert_non_null(class_getInstanceVariable(copy, "_legs"));
    assert_int_equal([copy kingdom], 1);
    method_setImplementation(class_getInstanceMethod(copy, @selector(sound)), AS_IMP(purr));
    assert_string_equal([[[copy new] autorelease] sound], "purr");
    assert_string_equal([[[Animal new] autorelease] sound], "breath");
    assert_null(objc_duplicateClass([Animal class], "Clone", 0));
}

TEST(a_new_superclass_is_seen_by_warm_caches_subclasses_and_super)
{
    Class puppy = make_subclass([AnimalDog class]);
    id instance = [[puppy new] autorelease];
    assert_string_equal([instance sound], "breath");
    assert_string_equal([instance inheritedSound], "breath");
    assert_int_equal([puppy kingdom], 1);
    assert_ptr_equal(class_setSuperclass([AnimalDog class], objc_getClass("Robot")),
                     [Animal class]);
    assert_string_equal([instance sound], "beep");
    assert_matches(take_notes(), "initialize");
    assert_string_equal([instance inheritedSound], "beep");
    assert_int_equal([puppy kingdom], 2);
    class_setSuperclass([AnimalDog class], [Animal class]);
}

TEST(a_class_cannot_descend_from_itself)
{
    assert_warns("AnimalDog cannot become the superclass of Animal", ^{
        class_setSuperclass([Animal class], [AnimalDog class]);
    });
    assert_ptr_equal([Animal superclass], [NSObject class]);
}

TEST(the_generation_advances_when_a_look_up_could_change)
{
    uint64_t before = objcrt_method_generation();
    Class cls = make_subclass([NSObject class]);
    assert_true(objcrt_method_generation() > before);
    before = objcrt_method_generation();
    [cls self];
    assert_int_equal(objcrt_method_generation(), before);
    class_addMethod(cls, @selector(sound), AS_IMP(purr), "*@:");
    assert_true(objcrt_method_generation() > before);
}

static objc_hook_getClass next_class_hook;

static BOOL find_alias(const char *name, Class *cls)
{
    note("%s", name);
    if (strcmp(name, "Beast") != 0)
        return next_class_hook(name, cls);
    *cls = [Animal class];
    return YES;
}

TEST(the_class_hook_is_asked_only_for_unknown_names)
{
    objc_setHook_getClass(find_alias, &next_class_hook);
    assert_ptr_equal(objc_getClass("Beast"), objc_getClass("Animal"));
    assert_null(objc_getClass("Unicorn"));
    assert_notes("Beast Unicorn");
    objc_setHook_getClass(next_class_hook, NULL);
}

static const char *as_text(const char *text)
{
    return text;
}

TEST(an_image_lists_the_classes_that_name_it)
{
    const char *program = class_getImageName([Animal class]);
    assert_matches(program, "*test-classes*");
    assert_matches(class_getImageName([NSObject class]), "*libobjcrt.so*");
    assert_matches(NAMES_IN(objc_copyImageNames(NULL), as_text), "*libobjcrt.so* *test-classes*");
    unsigned count;
    assert_matches(NAMES_IN(objc_copyClassNamesForImage(program, &count), as_text), "*Robot*");
    assert_int_equal(count, 5); /* With Mortal. */
    assert_null(objc_copyClassNamesForImage("nowhere", &count));
    assert_int_equal(count, 0);
}

static objc_hook_getImageName next_image_hook;

static BOOL name_robots_image(Class cls, const char **name)
{
    if (cls != [Robot class])
        return next_image_hook(cls, name);
    *name = "factory";
    return YES;
}

TEST(the_image_name_hook_comes_before_the_runtime)
{
    objc_setHook_getImageName(name_robots_image, &next_image_hook);
    assert_string_equal(class_getImageName([Robot class]), "factory");
    assert_matches(class_getImageName([Animal class]), "*test-classes*");
    objc_setHook_getImageName(next_image_hook, NULL);
}

static void note_image(const struct mach_header *header)
{
    note("%.3s", (const char *)header + EI_MAG1);
}

TEST(a_load_function_is_told_of_the_images_already_there)
{
    objc_addLoadImageFunc(note_image);
    assert_notes("ELF ELF");
}

static int count_classes(const void *image, const char *prefix, Protocol *protocol, Class above)
{
    __block int count = 0;
    objc_enumerateClasses(image, prefix, protocol, above, ^(Class cls, BOOL *stop) {
        count++;
    });
    return count;
}

TEST(classes_are_enumerated_by_image_prefix_protocol_and_ancestor)
{
    assert_int_equal(count_classes(NULL, NULL, nil, Nil), 5);
    assert_int_equal(count_classes(dlopen(NULL, RTLD_LAZY), "Animal", nil, Nil), 2);
    assert_int_equal(count_classes(NULL, NULL, @protocol(Tame), Nil), 3);
    assert_int_equal(count_classes(NULL, NULL, nil, [Animal class]), 2);
    assert_int_equal(count_classes(OBJC_DYNAMIC_CLASSES, "Cat", nil, Nil), 1);
    assert_int_equal(count_classes(OBJC_DYNAMIC_CLASSES, "Animal", nil, Nil), 0);
}

TEST(an_enumeration_can_stop)
{
    objc_enumerateClasses(NULL, NULL, nil, Nil, ^(Class cls, BOOL *stop) {
        note("visit");
        *stop = YES;
    });
    assert_notes("visit");
}
