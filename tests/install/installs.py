"""One build of a clone, installed three ways. The clone is gone before any test runs."""
import shutil
from dataclasses import dataclass
from pathlib import Path

from outside import QUICK_BUILD, TOP, git_url, run


@dataclass
class Install:
    prefix: Path
    libdir: Path

    def files(self):
        return {path for path in self.prefix.rglob("*") if not path.is_dir()}

    def variables(self):
        """What the manual has a user export."""
        return {"PATH": f"{self.prefix}/bin:/usr/bin:/bin",
                "PKG_CONFIG_PATH": self.libdir / "pkgconfig"}


CLONE = TOP / "a clone"
BUILD = CLONE / "build"


def install(prefix, destdir=""):
    """Returns the install as it lies under `destdir`."""
    run("meson", "install", "-C", BUILD, DESTDIR=destdir)
    root = Path(f"{destdir}{prefix}")
    [runtime] = root.rglob("libobjcrt.so.0")
    return Install(root, runtime.parent)


def install_twice():
    prefix = TOP / "prefix"
    run("meson", "setup", BUILD, CLONE, "--prefix", prefix, *QUICK_BUILD)
    install(prefix)
    return install(prefix)


def stage_for_the_system():
    run("meson", "configure", BUILD, "--prefix", "/usr", "--libdir", "lib/some-linux-gnu")
    return install("/usr", TOP / "system")


def stage_and_move_into_place():
    prefix = TOP / "with a space"
    run("meson", "configure", BUILD, "--prefix", prefix, "--libdir", "lib")
    install(prefix, TOP / "stage").prefix.rename(prefix)  # Fails if DESTDIR was passed over.
    return Install(prefix, prefix / "lib")


run("git", "clone", git_url(), CLONE)
USUAL = install_twice()
SYSTEM = stage_for_the_system()
STAGED = stage_and_move_into_place()
shutil.rmtree(CLONE)
