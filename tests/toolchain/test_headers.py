"""Each installed header of the runtime compiles alone, without a warning, in every language."""
import unittest

from toolchain import ToolchainTest, installed, pkg_config

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wundef", "-Wshadow", "-Wconversion"]


class Headers(ToolchainTest):
    def check(self, package, compiler, language, *flags):
        root = installed("PREFIX") / "include/objcrt"
        headers = [path.relative_to(root) for path in root.rglob("*.h")]
        self.assertIn("objc/runtime.h", map(str, headers))
        sources = [self.write(f"{index}.txt", f"#include <{header}>\n" * 2 + "extern int used;\n")
                   for index, header in enumerate(headers)]
        self.build(compiler, "-fsyntax-only", *WARNINGS, *flags, *pkg_config("--cflags", package),
                   "-x", language, *sources)

    def test_c_with_gcc(self):
        self.check("objcrt-c", "gcc", "c", "-std=c99", "-Wstrict-prototypes")

    def test_cxx_with_gcc(self):
        self.check("objcrt-c", "g++", "c++", "-std=c++11")

    def test_c_with_the_objective_c_flags(self):
        self.check("objcrt", "clang-19", "c", "-std=c11", "-Wstrict-prototypes")

    def test_cxx_with_the_objective_c_flags(self):
        self.check("objcrt", "clang", "c++", "-std=c++20")

    def test_objective_c_without_arc(self):
        self.check("objcrt", "clang", "objective-c")

    def test_objective_c_with_arc(self):
        self.check("objcrt", "clang-19", "objective-c", "-fobjc-arc")

    def test_objective_cxx_without_arc(self):
        self.check("objcrt", "clang-19", "objective-c++")

    def test_objective_cxx_with_arc(self):
        self.check("objcrt", "clang", "objective-c++", "-fobjc-arc")

    def test_gcc_links_c_and_cxx_programs_that_send_messages(self):
        self.write("send.txt", """
            #include <objc/message.h>
            #include <stdio.h>
            int main(void) {
                id (*send)(id, SEL) = (id (*)(id, SEL))objc_msgSend;
                id object = send((id)objc_getClass("NSObject"), sel_registerName("new"));
                puts(object_getClassName(object));
            }""")
        for language in "c", "c++":
            with self.subTest(language):
                self.build("gcc", "-x", language, "send.txt", "-o", "send",
                           *pkg_config("--cflags", "--libs", "objcrt-c"))
                self.assert_prints("./send", "NSObject")


if __name__ == "__main__":
    unittest.main()
