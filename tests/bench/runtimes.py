"""Builds the same benchmark against each runtime, with one compiler, and runs its cases."""
import os
import subprocess
import time
from pathlib import Path

SOURCES = Path(__file__).parent / "runtime"
COMPILER = ["clang-19", "-O2", "-D_GNU_SOURCE", "-fno-plt", "-falign-loops=32", "-w"]
COMPILED_CLASSES = 10000
MODULES = 20


def output_of(*command, **options):
    return subprocess.run([str(part) for part in command], check=True, text=True,
                          stdout=subprocess.PIPE, **options).stdout


def installed_at(prefix, library):
    return [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", f"-l{library}"]


def objcrt_flags(prefix):
    environment = dict(os.environ, PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
    return output_of("pkg-config", "--cflags", "--libs", "objcrt", "objcrt-zones",
                     env=environment).split()


def gcc_flags():
    headers = output_of("gcc", "-print-file-name=include").strip()
    return ["-DRUNTIME_GCC", "-fobjc-runtime=gcc", "-idirafter", headers, "-lobjc"]


def libobjc2_flags(prefix):
    return ["-DRUNTIME_LIBOBJC2", "-fobjc-runtime=gnustep-2.2", *installed_at(prefix, "objc")]


def objfw_flags(prefix):
    return ["-DRUNTIME_OBJFW", "-fobjc-runtime=objfw-1.5", *installed_at(prefix, "objfwrt")]


def write_compiled_classes(folder):
    """A program's worth of classes, each with five methods and calls, and an empty main()."""
    for module in range(MODULES):
        lines = ['#import "adapter.h"', "int main(void) { return 0; }" if module == 0 else ""]
        for number in range(module, COMPILED_CLASSES, MODULES):
            names = ["count", "reset", f"part{number % 500}", f"own{number}"]
            lines.append(f"@interface C{number} : Root @end @implementation C{number}")
            lines += [f"- (long){name} {{ return 1; }}" for name in names]
            lines.append(f"- (long)run {{ return [self {names[2]}] + [self {names[3]}]; }} @end")
        path = folder / f"classes{module}.m"
        path.write_text("\n".join(lines))
        yield path


class Runtime:
    def __init__(self, name, flags, folder):
        self.name = name
        self.flags = flags
        self.folder = folder
        self.worker = folder / f"worker-{name}"
        self.large_program = None
        output_of(*COMPILER, "-shared", "-fPIC", SOURCES / "bare.c", "-o", folder / "libbare.so")
        self.link(self.worker, *SOURCES.glob("*.m"), SOURCES / "measure.c", "-lbare")

    def link(self, program, *inputs):
        output_of(*COMPILER, f"-I{SOURCES}", f"-L{self.folder}", f"-Wl,-rpath,{self.folder}",
                  "-Wl,--as-needed", *inputs, *self.flags, "-o", program)

    def measure(self, case, threads=1, scale=1, jemalloc=False):
        """The case's figure, or None if another runtime lacks it or gets a wrong answer."""
        if case == "start_up":
            return self.time_start_up()
        environment = dict(os.environ, LD_PRELOAD="libjemalloc.so.2" if jemalloc else "")
        try:
            figure = output_of(self.worker, case, threads, scale, env=environment)
        except subprocess.CalledProcessError:
            if self.name == "objcrt":
                raise
            return None
        return float(figure) if figure else None

    def time_start_up(self):
        if not self.large_program:
            self.large_program = self.folder / f"large-{self.name}"
            self.link(self.large_program, "-O0", SOURCES / "adapter.m",
                      *write_compiled_classes(self.folder))
        start = time.perf_counter_ns()
        subprocess.run([self.large_program], check=True)
        return time.perf_counter_ns() - start
