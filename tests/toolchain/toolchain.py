"""Builds programs as a user would: against an installed runtime, with pkg-config's flags alone."""
import atexit
import functools
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PRELUDE = """
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
"""


def execute(*command, **options):
    return subprocess.run([str(word) for word in command], text=True, capture_output=True,
                          timeout=240, **options)


def succeed(*command, **options):
    result = execute(*command, **options)
    if result.returncode != 0:
        raise AssertionError(f"{shlex.join(result.args)} ended with {result.returncode}:\n"
                             f"{result.stdout}{result.stderr}")
    return result


@functools.cache
def staging_folder():
    folder = tempfile.mkdtemp(prefix="objcrt-")
    atexit.register(shutil.rmtree, folder)
    succeed("meson", "install", "--no-rebuild", "-C", os.environ["BUILD"], "--destdir", folder)
    return folder


def installed(variable):
    """Where one of the build's folders (PREFIX, LIBDIR) was installed."""
    return Path(staging_folder() + os.environ[variable])


@functools.cache
def pkg_config(*arguments):
    environment = dict(os.environ, PKG_CONFIG_PATH=installed("LIBDIR") / "pkgconfig")
    flags = succeed("pkg-config", f"--define-variable=prefix={installed('PREFIX')}", *arguments,
                    env=environment).stdout.split()
    if "--libs" in arguments and os.environ["PREFIX"] == "/usr":  # It needs no run path there.
        flags.append(f"-Wl,-rpath,{installed('LIBDIR')}")
    return flags


class ToolchainTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def build(self, *command):
        """Runs a compiler in the test's folder. A warning is a failure."""
        self.assertEqual(succeed(*command, cwd=self.folder).stderr, "")

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def image(self, name, source, *flags):
        self.build("clang", "-fobjc-arc", self.write(name + ".m", PRELUDE + source), "-o", name,
                   "-Wl,--no-as-needed,-rpath,$ORIGIN", *flags,
                   *pkg_config("--cflags", "--libs", "objcrt"))
        return self.folder / name

    def library(self, name, source, *flags):
        return self.image(name, source, "-shared", "-fPIC", f"-Wl,-soname,{name}", *flags)

    def program(self, source, *flags):
        return self.image("program", source, *flags)

    def run_program(self, *command, **variables):
        return succeed(*command, cwd=self.folder, env=dict(os.environ, **variables))

    def assert_prints(self, program, *lines):
        result = self.run_program(program)
        self.assertEqual((result.stdout.splitlines(), result.stderr), (list(lines), ""))
