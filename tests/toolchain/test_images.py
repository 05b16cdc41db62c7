"""Classes, categories and protocols that span a program and its libraries."""
import unittest

from toolchain import ToolchainTest

BASE = "@interface Base : NSObject - (const char *)who; + (const char *)who; @end\n"
BASE_LIBRARY = BASE + """
    @implementation Base
    - (const char *)who { return "base"; }
    + (const char *)who { return "base"; }
    @end"""


def category(name):
    return BASE + f"""
        #pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
        @implementation Base ({name})
        - (const char *)who {{ return "{name}"; }}
        + (const char *)who {{ return "{name}"; }}
        @end"""


def loads(name):
    return f'@implementation {name} + (void)load {{ puts("{name}"); }} @end\n'


class Categories(ToolchainTest):
    def test_the_category_of_the_image_loaded_last_wins_even_over_cached_methods(self):
        base = self.library("libbase.so", BASE_LIBRARY)
        linked = self.library("liblinked.so", category("linked"), base)
        self.library("opened.so", category("opened"), base)
        program = self.program(BASE + r"""
            @interface Sub : Base @end
            @implementation Sub @end
            int main(void) {
                Sub *sub = [Sub new];
                printf("%s %s\n", [sub who], [Sub who]);
                assert(dlopen("./opened.so", RTLD_NOW));
                printf("%s %s\n", [sub who], [Sub who]);
            }""", linked, base)
        self.assert_prints(program, "linked linked", "opened opened")

    def test_a_library_can_extend_a_class_of_the_program_that_is_registered_after_it(self):
        early = self.library("libearly.so", category("early") + loads("Base (Loaded)"))
        program = self.program(BASE + """
            @implementation Base
            + (void)load { puts("Base"); }
            - (const char *)who { return "base"; }
            + (const char *)who { return "base"; }
            @end
            int main(void) { puts([[Base new] who]); }""", early)
        self.assert_prints(program, "Base", "Base (Loaded)", "early")

    def test_a_plug_in_adds_methods_protocols_and_properties_to_a_class_in_use(self):
        self.library("more.so", BASE + """
            @protocol More @property(readonly) int more; @end
            @interface Base (More) <More> @property(readonly, class) int most; @end
            @implementation Base (More) - (int)more { return 1; } + (int)most { return 2; } @end""")
        program = self.program(BASE_LIBRARY + r"""
            static void show(id object) {
                printf("%d %d %d\n", [object respondsToSelector:sel_registerName("more")],
                       [object conformsToProtocol:objc_getProtocol("More")],
                       !!class_getProperty(object_getClass([Base class]), "most"));
            }
            int main(void) {
                id object = [Base new];
                show(object);
                assert(dlopen("./more.so", RTLD_LAZY));
                show(object);
            }""")
        self.assert_prints(program, "0 0 0", "1 1 1")


class Load(ToolchainTest):
    def test_libraries_come_first_and_in_an_image_superclasses_then_categories(self):
        declarations = """
            @interface Top : NSObject @end
            @interface Middle : Top @end
            @interface Silent : Middle @end
            @interface Bottom : Silent @end
            __attribute__((constructor)) static void construct(void) { puts("constructor"); }
            """
        top = self.library("libtop.so", declarations + loads("Top (Own)") + loads("Top"))
        program = self.program(
            declarations + loads("Top (Other)") + loads("Bottom") + "@implementation Silent @end\n"
            + loads("Middle") + 'int main(void) { puts("main"); }', top)
        self.assert_prints(program, "Top", "Top (Own)", "constructor",
                           "Middle", "Bottom", "Top (Other)", "constructor", "main")

    def test_a_subclass_in_a_library_waits_for_its_superclass_in_the_program(self):
        declarations = "@interface Top : NSObject @end @interface Sub : Top @end\n"
        library = self.library("libsub.so", declarations + loads("Sub"))
        self.assert_prints(self.program(declarations + loads("Top") + "int main(void) {}", library),
                           "Top", "Sub")

    def test_a_plug_in_that_a_load_method_opens_has_its_own_called_after_that_returns(self):
        declarations = "@interface Top : NSObject @end @interface Sub : Top @end\n"
        self.library("sub.so", declarations + loads("Sub"))
        program = self.program(declarations + """
            @implementation Top
            + (void)load { assert(dlopen("./sub.so", RTLD_NOW)); puts("Top"); }
            @end
            int main(void) {}""")
        self.assert_prints(program, "Top", "Sub")

    def test_the_switches_log_each_image_and_load_method(self):
        library = self.library("libtop.so", "@interface Top : NSObject @end\n" + loads("Top")
                               + loads("Top (Own)"))
        log = self.run_program(self.program("int main(void) {}", library), OBJC_PRINT_IMAGES="YES",
                               OBJC_PRINT_LOAD_METHODS="YES").stderr
        self.assertRegex(log, r"IMAGE: \S*/libtop.so \(1 classes, 1 categories\)\n"
                         r".*LOAD: \+\[Top load\]\n.*LOAD: \+\[Top\(Own\) load\]\n")


class Evolution(ToolchainTest):
    @staticmethod
    def superclass(ivars):
        return f"@interface Top : NSObject {{ {ivars} }} - (void)scribble; @end\n"

    def test_ivars_slide_past_a_superclass_that_has_grown_and_stay_aligned(self):
        def build_library(size):
            return self.library("libtop.so", self.superclass(f"char bytes[{size}];") + """
                @implementation Top - (void)scribble { memset(bytes, 0xff, sizeof bytes); } @end""")

        program = self.program(self.superclass("char bytes[9];") + r"""
            @interface Middle : Top { @public char small; long double wide; int bits : 3; } @end
            @implementation Middle @end
            @interface Bottom : Middle { @public id strong; __weak id weak; } @end
            @implementation Bottom @end
            int main(void) {
                __weak id held;
                @autoreleasepool {
                    Bottom *object = [Bottom new];
                    object->small = 1, object->wide = 2, object->bits = 3;
                    held = object->weak = object->strong = [NSObject new];
                    [object scribble];
                    assert(object->small == 1 && object->wide == 2 && object->bits == 3);
                    assert((uintptr_t)&object->wide % 16 == 0);
                    Ivar weak = class_getInstanceVariable([Bottom class], "weak");
                    assert(object_getIvar(object, weak) == object->strong);
                    printf("%zu\n", class_getInstanceSize([Bottom class]));
                }
                assert(!held);
            }""", build_library(9), "-fno-pic", "-no-pie")
        for size, instance_size in (9, "72"), (1, "72"), (10, "88"), (100, "168"):
            with self.subTest(size):
                build_library(size)
                self.assert_prints(program, instance_size)

    def test_a_weakly_linked_class_that_is_missing_is_nil_and_so_are_its_subclasses(self):
        library = self.library("libbase.so", BASE_LIBRARY)
        program = self.program("__attribute__((weak_import))" + BASE + """
            @interface Sub : Base @end @interface Leaf : Sub @end
            """ + loads("Sub") + loads("Leaf") + loads("Base (Extra)") + r"""
            int main(void) {
                printf("%d %d %d %d\n", !![Base class], !![Sub new], !![Leaf class],
                       !!objc_getClass("Leaf"));
                @try {
                    @throw [NSObject new];
                } @catch (Base *wrong) {
                    return 1;
                } @catch (id right) {
                }
            }""", library)
        self.assert_prints(program, "Sub", "Leaf", "Base (Extra)", "1 1 1 1")
        self.library("libbase.so", "")
        self.assert_prints(program, "0 0 0 0")


class Names(ToolchainTest):
    def test_a_protocol_is_one_object_in_every_image(self):
        protocols = "@protocol Inner - (int)inner; @end @protocol Outer <Inner> @end\n"
        self.library("plug.so", protocols + """
            @interface Plug : NSObject <Outer> @end
            @implementation Plug - (int)inner { return 1; } @end
            Protocol *outer(void) { return @protocol(Outer); }""")
        program = self.program(protocols + """
            int main(void) {
                Protocol *(*outer)(void) = dlsym(dlopen("./plug.so", RTLD_NOW), "outer");
                assert(outer() == @protocol(Outer) && outer() == objc_getProtocol("Outer"));
                assert(*class_copyProtocolList(objc_getClass("Plug"), NULL) == @protocol(Outer));
                assert(*protocol_copyProtocolList(outer(), NULL) == @protocol(Inner));
                for (Protocol *__unsafe_unretained *each = objc_copyProtocolList(NULL); *each;
                     each++) {
                    if (protocol_conformsToProtocol(*each, @protocol(Inner)))
                        puts("conforms");
                }
            }""")
        self.assert_prints(program, "conforms", "conforms")

    def twins(self, *flags):
        for name in "first", "second":
            self.library(f"lib{name}.so", BASE + f"""
                @implementation Base
                + (void)load {{ puts("load {name}"); }}
                - (const char *)who {{ return "{name}"; }}
                + (const char *)who {{ return "{name}"; }}
                @end
                __attribute__((visibility("default")))
                const char *{name}(void) {{ return [[Base new] who]; }}""", *flags)
        result = self.run_program(self.program(BASE + r"""
            const char *first(void), *second(void);
            int main(void) {
                printf("%s %s\n", first(), second());
                assert(objc_getClass("Base"));
            }""", "libfirst.so", "libsecond.so"))
        self.assertRegex(result.stderr, r"^[^\n]*class Base is implemented in both \S*/lib"
                         r"(first.so and \S*/libsecond|second.so and \S*/libfirst).so[^\n]*\n$")
        return result.stdout.splitlines()

    def test_one_exported_class_in_two_images_is_reported_and_both_use_the_first(self):
        self.assertEqual(self.twins(), ["load first", "first first"])

    def test_one_hidden_class_in_two_images_is_reported_and_each_uses_its_own(self):
        self.assertEqual(self.twins("-fvisibility=hidden"),
                         ["load second", "load first", "first second"])


class MessageReferences(ToolchainTest):
    def test_fixed_up_sites_skip_the_messenger_until_a_class_overrides_the_method(self):
        library = self.library("libbase.so", BASE_LIBRARY + """
            @interface Loud : Base @end
            @implementation Loud
            + (id)allocWithZone:(struct _NSZone *)zone {
                puts("allocWithZone:");
                return [super allocWithZone:zone];
            }
            - (id)retain { puts("retain"); return [super retain]; }
            - (id)autorelease { puts("autorelease"); return [super autorelease]; }
            - (oneway void)release { puts("release"); [super release]; }
            @end""", "-fno-objc-arc")
        program = self.program(r"""
            #include <objc/objc-abi.h>
            #include <objc/objc-arc.h>
            extern struct { void *messenger; SEL selector; } __start_objc_msgrefs[],
                __stop_objc_msgrefs[];
            static void *messenger_of(SEL selector) {
                for (__auto_type ref = __start_objc_msgrefs; ref < __stop_objc_msgrefs; ref++) {
                    if (ref->selector == selector)
                        return ref->messenger;
                }
                abort();
            }
            static void live_and_die(Class cls) {
                @autoreleasepool {
                    [[[[cls alloc] retain] autorelease] release];
                    puts(cls ? class_getName(cls) : "nil");
                }
            }
            int main(void) {
                assert(messenger_of(@selector(alloc)) == (void *)objc_alloc);
                assert(messenger_of(@selector(retain)) == (void *)objc_retain);
                assert(messenger_of(@selector(release)) == (void *)objc_release);
                assert(messenger_of(@selector(autorelease)) == (void *)objc_autorelease);
                live_and_die(Nil);
                live_and_die(objc_getClass("Base"));
                live_and_die(objc_getClass("Loud"));
            }""", library, "-fno-objc-arc", "-fno-objc-legacy-dispatch",
                               "-fno-objc-convert-messages-to-runtime-calls")
        self.assert_prints(program, "nil", "Base", "allocWithZone:", "retain", "autorelease",
                           "release", "Loud", "release")


if __name__ == "__main__":
    unittest.main()
