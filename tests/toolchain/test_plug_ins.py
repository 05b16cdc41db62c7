"""Images that come and go with dlopen(), and the API that tells of images."""
import unittest

from toolchain import ToolchainTest

PLUG = """
    @interface Plug : NSObject @end
    @implementation Plug
    + (void)load { puts("load"); }
    + (int)answer { return 42; }
    - (void)dealloc { puts("dealloc"); }
    @end
    """


class Hosts(ToolchainTest):
    def c_host(self, body):
        self.write("host.c", """
            #include <assert.h>
            #include <dlfcn.h>
            #include <pthread.h>
            #include <stdio.h>
            static void *use(void *path) {
                void *plug_in = dlopen(path, RTLD_LAZY);
                assert(plug_in);
                ((void (*)(void))dlsym(plug_in, "run"))();
                assert(dlclose(plug_in) == 0 && !dlerror());
                return NULL;
            }
            int main(void) {""" + body + "}")
        self.build("gcc", "host.c", "-o", "host")
        return "./host"

    def test_a_c_program_opens_the_runtime_along_with_a_plug_in(self):
        self.library("plug.so", PLUG + """
            void run(void) {
                @autoreleasepool {
                    @try {
                        @throw [Plug new];
                    } @catch (Plug *plug) {
                        ^{ puts(object_getClassName(plug)); }();
                    }
                }
            }""")
        self.assert_prints(self.c_host('use("./plug.so"); use("./plug.so");'),
                           "load", "Plug", "dealloc", "Plug", "dealloc")

    def test_a_thread_that_closed_a_plug_in_still_drains_its_pool_as_it_ends(self):
        self.library("plug.so", PLUG + "void run(void) { __autoreleasing id plug = [Plug new]; }")
        host = self.c_host("""
            pthread_t thread;
            pthread_create(&thread, NULL, use, "./plug.so");
            pthread_join(thread, NULL);
            puts("joined");""")
        self.assert_prints(host, "load", "dealloc", "joined")

    def test_a_closed_plug_in_keeps_its_categories_and_the_libraries_they_call(self):
        self.write("plain.c", "int plain(void) { return 7; }")
        self.build("gcc", "-shared", "-fPIC", "plain.c", "-o", "libplain.so")
        self.library("plug.so", """
            int plain(void);
            @implementation NSObject (Plug) + (int)seven { return plain(); } @end""",
                     "-L.", "-lplain")
        program = self.program(r"""
            @interface NSObject (Plug) + (int)seven; @end
            int main(void) {
                assert(dlclose(dlopen("./plug.so", RTLD_LAZY)) == 0);
                printf("%d\n", [NSObject seven]);
            }""")
        self.assert_prints(program, "7")

    def test_heap_blocks_stay_counted_after_a_plug_in_builds_its_own_class_for_them(self):
        self.library("foreign.so", """
            #include <Block.h>
            #include <objc/objc-abi.h>
            @interface Foreign : NSObject @end
            @implementation Foreign
            + (void)load {
                static void *metaclass[5];
                objc_registerClassPair(objc_initializeClassPair(
                    self, "ForeignHeapBlock", (Class)_NSConcreteMallocBlock, (Class)metaclass));
            }
            - (oneway void)release { puts("released as if it were the plug-in's"); }
            @end""", "-fno-objc-arc")
        program = self.program(PLUG + """
            int main(void) {
                assert(dlopen("./foreign.so", RTLD_NOW) && objc_getClass("ForeignHeapBlock"));
                Plug *captured = [Plug new];
                id block = ^{ return captured; };
            }""")
        self.assert_prints(program, "load", "dealloc")

    def test_a_library_with_no_objective_c_in_it_is_unloaded_as_usual(self):
        self.library("plain.so", "__attribute__((destructor)) void end(void) { puts(\"gone\"); }")
        program = self.program("""
            int main(void) { dlclose(dlopen("./plain.so", RTLD_NOW)); puts("end"); }""")
        self.assert_prints(program, "gone", "end")


class Api(ToolchainTest):
    def setUp(self):
        super().setUp()
        self.library("plug.so", PLUG)

    def test_classes_and_images_name_each_other(self):
        program = self.program(r"""
            @interface Own : NSObject @end
            @implementation Own @end
            int main(void) {
                assert(dlopen("./plug.so", RTLD_NOW));
                assert(strstr(class_getImageName([NSObject class]), "/libobjcrt.so"));
                assert(!class_getImageName(objc_allocateClassPair(Nil, "Made", 0)));
                unsigned count;
                const char **images = objc_copyImageNames(&count);
                assert(count == 3 && !images[3]);
                for (const char **image = images + 1; *image; image++) {
                    const char **names = objc_copyClassNamesForImage(*image, &count);
                    assert(count == 1);
                    assert(!strcmp(class_getImageName(objc_getMetaClass(*names)), *image));
                    printf("%s %s\n", *image, *names);
                }
                assert(!objc_copyClassNamesForImage("absent.so", &count) && count == 0);
            }""")
        self.assert_prints(program, "load", f"{program} Own", "./plug.so Plug")

    def test_classes_are_enumerated_by_handle_by_address_or_by_the_callers_image(self):
        program = self.program("""
            @interface Own : NSObject @end
            @implementation Own @end
            static void list(const void *image) {
                objc_enumerateClasses(image, NULL, nil, Nil, ^(Class cls, BOOL *stop) {
                    puts(class_getName(cls));
                });
            }
            int main(void) {
                list(dlopen("./plug.so", RTLD_NOW));
                Dl_info info;
                dladdr((__bridge void *)objc_getClass("Plug"), &info);
                list(info.dli_fbase);
                list(NULL);
                list(dlopen(NULL, RTLD_NOW));
            }""", "-D_GNU_SOURCE")
        self.assert_prints(program, "load", "Plug", "Plug", "Own", "Own")

    def test_a_load_function_sees_each_image_once_before_its_load_methods(self):
        program = self.program(r"""
            static void note(const struct mach_header *header) {
                Dl_info info;
                assert(dladdr(header, &info) && info.dli_fbase == header);
                printf("%s %d\n", strrchr(info.dli_fname, '/'), !!objc_getClass("Plug"));
            }
            int main(void) {
                objc_addLoadImageFunc(note);
                assert([NSObject class] && dlopen("./plug.so", RTLD_NOW));
            }""", "-D_GNU_SOURCE")
        self.assert_prints(program, "/libobjcrt.so.0 0", "/program 0", "/plug.so 1", "load")

    def test_the_class_hook_can_open_the_image_that_has_the_class(self):
        program = self.program("""
            static objc_hook_getClass next;
            static BOOL open_plug_in(const char *name, Class *cls) {
                if (strcmp(name, "Plug") != 0)
                    return next(name, cls);
                assert(dlopen("./plug.so", RTLD_NOW));
                return (*cls = objc_lookUpClass(name)) != Nil;
            }
            int main(void) {
                objc_setHook_getClass(open_plug_in, &next);
                assert(!objc_getClass("Absent"));
                puts(class_getName(objc_getClass("Plug")));
            }""")
        self.assert_prints(program, "load", "Plug")

    def test_the_image_name_hook_comes_before_the_runtimes_answer(self):
        program = self.program("""
            static objc_hook_getImageName next;
            static BOOL disguise(Class cls, const char **name) {
                *name = "disguised";
                return cls == [NSObject class] || next(cls, name);
            }
            int main(void) {
                assert(dlopen("./plug.so", RTLD_NOW));
                objc_setHook_getImageName(disguise, &next);
                puts(class_getImageName([NSObject class]));
                puts(class_getImageName(objc_getClass("Plug")));
            }""")
        self.assert_prints(program, "load", "disguised", "./plug.so")

    def test_a_refused_image_leaves_nothing_behind_and_can_be_admitted_later(self):
        program = self.program(r"""
            #include <objcrt/image.h>
            static bool decide(struct objcrt_image_info *image, void *admit) {
                printf("%s %zu %s\n", image->path, image->class_count, image->class_names[0]);
                image->name = "renamed";
                return admit;
            }
            int main(void) {
                objcrt_set_image_filter(decide, NULL);
                assert(dlclose(dlopen("./plug.so", RTLD_NOW)) == 0 && !objc_getClass("Plug"));
                objcrt_set_image_filter(decide, "yes");
                assert(dlopen("./plug.so", RTLD_NOW));
                puts(class_getImageName(objc_getClass("Plug")));
            }""")
        self.assert_prints(program, "./plug.so 1 Plug", "./plug.so 1 Plug", "load", "renamed")


if __name__ == "__main__":
    unittest.main()
