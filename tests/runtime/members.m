/* Selectors, and a class's methods and properties. */
#import "tests/runtime/harness.h"

struct point {
    double x, y;
};

@interface Shape : NSObject
@property (nonatomic, copy, getter=title) Shape *name;
@property (readonly, weak) id owner;
@property (class, readonly) int total;
@end

@implementation Shape
+ (int)total
{
    return 1;
}
- (struct point)move:(const char *)how by:(struct point *)offset then:(void (^)(void))done
{
    return *offset;
}
@end

@interface Square : Shape
@end

@implementation Square
@end

static int one(id self, SEL _cmd)
{
    return 1;
}

static int two(id self, SEL _cmd)
{
    return 2;
}

static void assert_text_and_free(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    free(text);
}

TEST(a_name_has_one_selector)
{
    char name[] = "move:by:then:";
    assert_true(sel_registerName(name) == @selector(move:by:then:));
    assert_true(sel_isEqual(sel_getUid(name), sel_lookUpByName(name)));
    assert_false(sel_isEqual(sel_registerName("move"), sel_registerName("move:")));
}

TEST(a_selector_keeps_its_own_copy_of_any_name)
{
    char name[5000] = "";
    assert_string_equal(sel_getName(sel_registerName(name)), "");
    memset(name, 'x', sizeof name - 1);
    SEL selector = sel_registerName(name);
    name[0] = '\0';
    assert_int_equal(strlen(sel_getName(selector)), sizeof name - 1);
}

TEST(only_registered_selectors_are_mapped)
{
    const void *text = "self";
    assert_true(sel_isMapped(@selector(self)));
    assert_false(sel_isMapped((SEL)text));
    assert_true(sel_lookUpByName("never registered") == NULL);
}

TEST(threads_that_register_the_same_names_get_the_same_selectors)
{
    enum { THREADS = 4, NAMES = 2000 };
    static SEL registered[THREADS][NAMES];
    run_threads(THREADS, ^(int thread) {
        for (int i = 0; i < NAMES; i++)
            registered[thread][i] = numbered_selector(i);
    });
    for (int thread = 1; thread < THREADS; thread++)
        assert_memory_equal(registered[thread], registered[0], sizeof registered[0]);
}

TEST(a_method_is_searched_for_in_superclasses_and_on_its_own_side)
{
    Method method = class_getInstanceMethod([Square class], @selector(title));
    assert_ptr_equal(method, class_getInstanceMethod([Shape class], @selector(title)));
    assert_true(method_getName(method) == @selector(title));
    assert_ptr_equal(method_getImplementation(method),
                     class_getMethodImplementation([Square class], @selector(title)));
    assert_null(class_getClassMethod([Square class], @selector(title)));
    assert_null(class_getInstanceMethod([Square class], @selector(total)));
    assert_non_null(class_getClassMethod([Square class], @selector(total)));
    assert_non_null(class_getClassMethod(objc_getMetaClass("Square"), @selector(total)));
}

TEST(a_method_list_has_only_the_class_own)
{
    unsigned count = 9;
    assert_null(class_copyMethodList([Square class], &count));
    assert_int_equal(count, 0);
    assert_string_equal(
        NAMES_IN(class_copyMethodList(objc_getMetaClass("Shape"), &count), method_getName),
        "total");
    assert_int_equal(count, 1);
}

TEST(a_method_types_come_apart_without_their_offsets)
{
    Method method = class_getInstanceMethod([Shape class], @selector(move:by:then:));
    assert_string_equal(method_getTypeEncoding(method), "{point=dd}40@0:8r*16^{point=dd}24@?32");
    assert_int_equal(method_getNumberOfArguments(method), 5);
    assert_text_and_free(method_copyReturnType(method), "{point=dd}");
    const char *arguments[] = {"@", ":", "r*", "^{point=dd}", "@?"};
    for (unsigned i = 0; i < COUNT_OF(arguments); i++)
        assert_text_and_free(method_copyArgumentType(method, i), arguments[i]);
    assert_null(method_copyArgumentType(method, 5));
    assert_true(method_getDescription(method)->name == @selector(move:by:then:));
    assert_string_equal(method_getDescription(method)->types, method_getTypeEncoding(method));
}

TEST(a_type_is_written_as_strncpy_would)
{
    Method method = class_getInstanceMethod([Shape class], @selector(move:by:then:));
    char buffer[] = "......";
    method_getReturnType(method, buffer, 3);
    assert_string_equal(buffer, "{po...");
    method_getArgumentType(method, 2, buffer, 5);
    assert_memory_equal(buffer, "r*\0\0\0.", 6);
    method_getArgumentType(method, 9, buffer, 2);
    assert_memory_equal(buffer, "\0\0", 2);
}

TEST(adding_a_method_overrides_but_does_not_replace)
{
    Class cls = make_subclass([Shape class]);
    char types[] = "i@:";
    assert_true(class_addMethod(cls, @selector(hash), AS_IMP(one), types));
    types[0] = 'v';
    assert_false(class_addMethod(cls, @selector(hash), AS_IMP(two), types));
    Method method = class_getInstanceMethod(cls, @selector(hash));
    assert_ptr_equal(method_getImplementation(method), one);
    assert_string_equal(method_getTypeEncoding(method), "i@:");
}

TEST(replacing_a_method_adds_it_or_returns_the_old_imp_and_keeps_its_types)
{
    Class cls = make_subclass([Shape class]);
    assert_null(class_replaceMethod(cls, @selector(hash), AS_IMP(one), "i@:"));
    assert_ptr_equal(class_replaceMethod(cls, @selector(hash), AS_IMP(two), "ignored"), one);
    Method method = class_getInstanceMethod(cls, @selector(hash));
    assert_string_equal(method_getTypeEncoding(method), "i@:");
    assert_ptr_equal(method_setImplementation(method, AS_IMP(one)), two);
    assert_ptr_not_equal(class_getMethodImplementation([Shape class], @selector(hash)), one);
}

TEST(a_method_stays_valid_while_its_class_gains_many)
{
    Class cls = make_subclass([NSObject class]);
    class_addMethod(cls, numbered_selector(0), AS_IMP(one), NULL);
    Method first = class_getInstanceMethod(cls, numbered_selector(0));
    for (int i = 1; i < 500; i++) {
        class_addMethod(cls, numbered_selector(i), AS_IMP(two), "i@:");
        assert_ptr_equal(class_getMethodImplementation(cls, numbered_selector(i)), two);
    }
    assert_ptr_equal(class_getInstanceMethod(cls, numbered_selector(0)), first);
    assert_string_equal(method_getTypeEncoding(first), "");
    assert_int_equal(method_getNumberOfArguments(first), 0);
}

TEST(properties_are_found_in_superclasses_and_listed_without_them)
{
    objc_property_t name = class_getProperty([Square class], "name");
    assert_string_equal(property_getName(name), "name");
    assert_string_equal(property_getAttributes(name), "T@\"Shape\",C,N,Gtitle,V_name");
    assert_null(class_getProperty([Square class], "total"));
    assert_null(class_copyPropertyList([Square class], NULL));
    assert_string_equal(NAMES_IN(class_copyPropertyList([Shape class], NULL), property_getName),
                        "name owner");
    assert_string_equal(
        NAMES_IN(class_copyPropertyList(objc_getMetaClass("Shape"), NULL), property_getName),
        "total");
}

static const char *attributes_of(objc_property_t property)
{
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(property, &count);
    for (unsigned i = 0; i < count; i++)
        note("%s=%s", list[i].name, list[i].value);
    free(list);
    return take_notes();
}

TEST(attributes_come_apart_into_names_and_values)
{
    objc_property_t name = class_getProperty([Shape class], "name");
    assert_string_equal(attributes_of(name), "T=@\"Shape\" C= N= G=title V=_name");
    assert_text_and_free(property_copyAttributeValue(name, "G"), "title");
    assert_text_and_free(property_copyAttributeValue(name, "C"), "");
    assert_null(property_copyAttributeValue(name, "W"));
    assert_null(property_copyAttributeValue(name, ""));
}

TEST(a_property_is_added_once_and_then_only_replaced)
{
    Class cls = make_subclass([NSObject class]);
    objc_property_attribute_t first[] = {{"T", "i"}, {"N", ""}, {"Long", "value"}, {"R", NULL}};
    objc_property_attribute_t second[] = {{"T", "d"}};
    assert_true(class_addProperty(cls, "size", first, COUNT_OF(first)));
    assert_false(class_addProperty(cls, "size", second, 1));
    objc_property_t size = class_getProperty(cls, "size");
    assert_string_equal(attributes_of(size), "T=i N= Long=value");
    class_replaceProperty(cls, "size", second, 1);
    assert_string_equal(property_getAttributes(size), "Td");
    class_replaceProperty(cls, "bare", NULL, 0);
    assert_string_equal(property_getAttributes(class_getProperty(cls, "bare")), "");
}

@protocol Named
@property (readonly) id name;
- (void)rename:(Shape *)shape;
+ (int)required;
@optional
- (void)maybe:(void (^)(int))block;
+ (void)perhaps;
@property (class, readonly) int shared;
@end

@protocol Titled <Named, NSObject>
- (void)title;
@end

@protocol Unrelated
@end

TEST(a_protocol_is_one_object_found_by_name)
{
    Protocol *titled = objc_getProtocol("Titled");
    assert_ptr_equal(titled, @protocol(Titled));
    assert_string_equal(protocol_getName(titled), "Titled");
    assert_string_equal(object_getClassName(titled), "Protocol");
    assert_true(protocol_isEqual(titled, @protocol(Titled)));
    assert_false(protocol_isEqual(titled, @protocol(Named)));
    assert_null(objc_getProtocol("Nameless"));
    assert_matches(NAMES_IN(objc_copyProtocolList(NULL), protocol_getName), "*Titled*");
}

TEST(a_protocol_conforms_to_itself_and_what_it_inherits)
{
    assert_true(protocol_conformsToProtocol(@protocol(Titled), @protocol(Titled)));
    assert_true(protocol_conformsToProtocol(@protocol(Titled), @protocol(NSObject)));
    assert_false(protocol_conformsToProtocol(@protocol(Named), @protocol(Titled)));
    Protocol *__unsafe_unretained *inherited = protocol_copyProtocolList(@protocol(Titled), NULL);
    assert_ptr_equal(inherited[1], objc_getProtocol("NSObject"));
    assert_string_equal(NAMES_IN(inherited, protocol_getName), "Named NSObject");
}

TEST(a_class_conforms_by_its_own_protocols_alone)
{
    Class cls = make_subclass([NSObject class]), subclass = make_subclass(cls);
    assert_true(class_addProtocol(cls, @protocol(Titled)));
    assert_false(class_addProtocol(cls, @protocol(Named)));
    assert_true(class_conformsToProtocol(cls, @protocol(Named)));
    assert_false(class_conformsToProtocol(cls, @protocol(Unrelated)));
    assert_false(class_conformsToProtocol(subclass, @protocol(Named)));
    assert_true([subclass conformsToProtocol:@protocol(Named)]);
    assert_string_equal(NAMES_IN(class_copyProtocolList(cls, NULL), protocol_getName), "Titled");
    assert_null(class_copyProtocolList(subclass, NULL));
}

static const char *methods_of(Protocol *protocol, BOOL required, BOOL instance)
{
    unsigned count;
    struct objc_method_description *list =
        protocol_copyMethodDescriptionList(protocol, required, instance, &count);
    for (unsigned i = 0; i < count; i++)
        note("%s", sel_getName(list[i].name));
    assert_true(count ? !list[count].name : !list);
    free(list);
    return take_notes();
}

TEST(a_protocol_lists_its_own_methods_of_each_kind)
{
    assert_string_equal(methods_of(@protocol(Named), YES, YES), "rename: name");
    assert_string_equal(methods_of(@protocol(Named), YES, NO), "required");
    assert_string_equal(methods_of(@protocol(Named), NO, YES), "maybe:");
    assert_string_equal(methods_of(@protocol(Named), NO, NO), "perhaps shared");
    assert_string_equal(methods_of(@protocol(Titled), YES, NO), "");
}

TEST(a_description_is_searched_for_in_inherited_protocols)
{
    Protocol *titled = @protocol(Titled);
    assert_string_equal(protocol_getMethodDescription(titled, @selector(maybe:), NO, YES).types,
                        "v24@0:8@?16");
    assert_null(protocol_getMethodDescription(titled, @selector(maybe:), YES, YES).types);
    assert_string_equal(_protocol_getMethodTypeEncoding(titled, @selector(maybe:), NO, YES),
                        "v24@0:8@?<v@?i>16");
    assert_string_equal(_protocol_getMethodTypeEncoding(titled, @selector(rename:), YES, YES),
                        "v24@0:8@\"Shape\"16");
}

TEST(a_protocol_has_instance_and_class_properties)
{
    assert_non_null(protocol_getProperty(@protocol(Titled), "name", YES, YES));
    assert_null(protocol_getProperty(@protocol(Titled), "name", YES, NO));
    assert_null(protocol_copyPropertyList(@protocol(Titled), NULL));
    assert_string_equal(
        NAMES_IN(protocol_copyPropertyList(@protocol(Named), NULL), property_getName), "name");
    assert_string_equal(
        NAMES_IN(protocol_copyPropertyList2(@protocol(Named), NULL, YES, NO), property_getName),
        "shared");
}

TEST(a_protocol_can_be_built_until_it_is_registered)
{
    assert_null(objc_allocateProtocol("Named"));
    Protocol *built = objc_allocateProtocol("Built");
    protocol_addMethodDescription(built, @selector(title), "v@:", NO, YES);
    protocol_addProtocol(built, @protocol(Named));
    protocol_addProperty(built, "size", &(objc_property_attribute_t){"T", "i"}, 1, YES, YES);
    assert_null(objc_getProtocol("Built"));
    objc_registerProtocol(built);
    assert_warns("protocol_addMethodDescription is ignored: protocol Built *", ^{
        protocol_addMethodDescription(built, @selector(hash), "Q@:", NO, YES);
    });
    assert_ptr_equal(objc_getProtocol("Built"), built);
    assert_string_equal(methods_of(built, NO, YES), "title");
    assert_true(protocol_conformsToProtocol(built, @protocol(Named)));
    assert_string_equal(property_getAttributes(protocol_getProperty(built, "size", YES, YES)),
                        "Ti");
}
