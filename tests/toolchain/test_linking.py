"""One library and one program, through each compiler, linker and way of linking."""
import signal
import unittest

from toolchain import HERE, ToolchainTest, execute, installed, pkg_config

TOUR = HERE / "tour"
GC = "-ffunction-sections -fdata-sections -Wl,--gc-sections -fvisibility=hidden"
NO_PIE = "-fno-pic -no-pie"
REFS = "-fno-objc-legacy-dispatch"
# LLVM's plug-in for bfd and gold crashes on ARC code that the compiler has optimized.
OPTIMIZED_BY_THE_LINKER = "-O0 -Xclang -disable-O0-optnone -Wl,-plugin-opt=O2"
HELLO = 'int main(void) { puts(class_getName([NSObject class])); }'


class Tour(ToolchainTest):
    def tour(self, compiler, flags, program_flags="", library_flags=""):
        common = [compiler, "-fobjc-arc", *flags.split()]
        runtime = pkg_config("--cflags", "--libs", "objcrt-values")
        self.build(*common, "-shared", "-fPIC", *library_flags.split(), TOUR / "shapes.m",
                   "-o", "libshapes.so", *runtime)
        self.build(*common, *program_flags.split(), TOUR / "main.mm", TOUR / "unreferenced.m",
                   "-o", "tour", "-L.", "-lshapes", "-Wl,-rpath,$ORIGIN", *runtime, "-lstdc++")
        self.assert_prints("./tour", "+[Shape load]", "+[Unreferenced load]",
                           "+[Shape(Unreferenced) load]", "constructor", "done")

    def test_clang_14_unoptimized_with_bfd(self):
        self.tour("clang", "-O0 -fuse-ld=bfd")

    def test_clang_19_unoptimized_and_stripped_with_gold(self):
        self.tour("clang-19", "-O0 -fuse-ld=gold -s")

    def test_bfd_collecting_garbage(self):
        self.tour("clang-19", f"-O2 -fuse-ld=bfd -Wl,-z,start-stop-gc {GC}")

    def test_gold_collecting_garbage_and_folding_code(self):
        self.tour("clang", f"-O2 -fuse-ld=gold -Wl,--icf=all {GC}")

    def test_lld_collecting_garbage_from_clang_14(self):
        self.tour("clang", f"-O2 -fuse-ld=lld -s {GC}")

    def test_lld_collecting_garbage_from_clang_19(self):
        self.tour("clang-19", f"-O0 -fuse-ld=lld {GC}")

    def test_a_fixed_address_program_with_bfd(self):
        self.tour("clang", "-O2 -fuse-ld=bfd", NO_PIE)

    def test_a_fixed_address_program_with_gold(self):
        self.tour("clang-19", "-O2 -fuse-ld=gold", f"{NO_PIE} {REFS}")

    def test_a_fixed_address_program_with_lld(self):
        self.tour("clang", "-O0 -fuse-ld=lld", NO_PIE)

    def test_link_time_optimization_with_bfd(self):
        self.tour("clang-19", f"{OPTIMIZED_BY_THE_LINKER} -flto -fuse-ld=bfd")

    def test_thin_link_time_optimization_with_gold(self):
        self.tour("clang-19", f"{OPTIMIZED_BY_THE_LINKER} -flto=thin -fuse-ld=gold {GC}")

    def test_link_time_optimization_with_lld_given_the_pass_that_it_omits_for_arc(self):
        self.tour("clang", f"-O2 -flto -fuse-ld=lld {GC} "
                  "-Xlinker --lto-newpm-passes=lto<O2>,function(objc-arc-contract)")

    def test_a_program_with_message_references_and_a_library_without(self):
        self.tour("clang", "-O2", program_flags=REFS)

    def test_a_hardened_library_with_message_references_and_a_program_without(self):
        self.tour("clang-19", "-O2 -Wl,-z,relro,-z,now,-z,defs,--as-needed",
                  library_flags=f"{REFS} -Wl,-Bsymbolic")


class LinkLines(ToolchainTest):
    def test_dash_l_objc_names_this_runtime(self):
        self.write("hello.m", "#import <objc/NSObject.h>\n#import <objc/runtime.h>\n"
                   "#include <stdio.h>\n" + HELLO)
        flags = pkg_config("--cflags", "--libs", "objcrt")
        for linker in "bfd", "gold", "lld":
            with self.subTest(linker):
                self.build("clang", f"-fuse-ld={linker}", "hello.m", "-o", "hello",
                           *["-lobjc" if flag == "-lobjcrt" else flag for flag in flags])
                self.assert_prints("./hello", "NSObject")

    def test_an_image_that_names_the_runtime_twice_is_registered_once(self):
        source = """
            @interface Once : NSObject @end
            @implementation Once + (void)load { puts("load"); } @end
            int main(void) {}"""
        for linker in "bfd", "gold", "lld":
            with self.subTest(linker):
                program = self.program(source, f"-fuse-ld={linker}", "-lobjcrt", "-lobjc")
                self.assert_prints(program, "load")

    def test_a_program_need_not_have_the_sections_that_its_library_has(self):
        library = self.library("libfull.so", """
            @interface Full : NSObject @end
            @implementation Full + (void)load { [NSObject new]; puts("load"); } @end""")
        self.write("empty.c", "int main(void) {}")
        for flags in "bfd", "gold", "lld", "bfd -Wl,--gc-sections", "lld -Wl,--gc-sections":
            with self.subTest(flags):
                self.build("gcc", *f"-fuse-ld={flags}".split(), "empty.c", "-o", "empty",
                           "-Wl,--no-as-needed,-rpath,$ORIGIN", library,
                           *pkg_config("--libs", "objcrt-c"))
                self.assert_prints("./empty", "load")

    def test_a_library_that_exports_nothing_still_has_its_classes(self):
        self.write("exports", "{ local: *; };")
        library = self.library("libshy.so", "@interface Shy : NSObject @end "
                               "@implementation Shy @end", "-Wl,--version-script=exports")
        self.assert_prints(
            self.program('int main(void) { puts(class_getName(objc_getClass("Shy"))); }', library),
            "Shy")

    def test_a_category_in_a_whole_archive_is_attached(self):
        self.write("extra.m", """#import <objc/NSObject.h>
            @implementation NSObject (Extra) + (int)extra { return 3; } @end""")
        self.build("clang", "-c", "extra.m", *pkg_config("--cflags", "objcrt"))
        self.build("ar", "rc", "libextra.a", "extra.o")
        program = self.program("""
            @interface NSObject (Extra) + (int)extra; @end
            int main(void) { printf("%d", [NSObject extra]); }""",
                               "-Wl,--whole-archive,libextra.a,--no-whole-archive")
        self.assert_prints(program, "3")

    def test_a_class_list_that_the_linker_dropped_is_reported(self):
        self.write("bare.m", """
            __attribute__((objc_root_class)) @interface Bare @end
            @implementation Bare + (int)zero { return 0; } @end
            int main(void) { return [Bare zero]; }""")
        link = ["clang", "bare.m", "-o", "bare", "-fuse-ld=lld", "-Wl,--gc-sections",
                *pkg_config("--cflags", "--libs", "objcrt")]
        self.build(*link)
        result = execute("./bare", cwd=self.folder)
        self.assertEqual(result.returncode, -signal.SIGABRT)
        self.assertRegex(result.stderr, r"dropped the class list of \./bare.*nostart-stop-gc")
        self.build(*link, "-Wl,-z,nostart-stop-gc")
        self.assert_prints("./bare")

    def test_no_image_asks_for_an_executable_stack(self):
        for image in self.program(HELLO), installed("LIBDIR") / "libobjcrt.so.0":
            self.assertRegex(self.run_program("readelf", "-lW", image).stdout, r"GNU_STACK.* RW ")


if __name__ == "__main__":
    unittest.main()
