"""What an install holds besides code, and where."""
import re
import shlex
import unittest

from installs import CLONE, STAGED, SYSTEM, USUAL
from outside import CHECKOUT, dynamic_entries, run

PROGRAMS = ["objcd", "objcctl"]


class Files(unittest.TestCase):
    def test_man_finds_a_page_for_each_program(self):
        for program in PROGRAMS:
            page = run("man", "--manpath", USUAL.prefix / "share/man", program)
            self.assertIn("--socket", page)

    def test_bash_has_a_completion_for_each_program(self):
        for program in PROGRAMS:
            script = USUAL.prefix / "share/bash-completion/completions" / program
            self.assertIn(" -F ", run("bash", "-c", f"source {script} && complete -p {program}"))

    def test_zsh_has_a_completion_for_each_program(self):
        for program in PROGRAMS:
            known = run("zsh", "-fc", f"fpath+=({USUAL.prefix}/share/zsh/site-functions); "
                        f"autoload compinit; compinit -uD; echo $_comps[{program}]")
            self.assertEqual(known, f"_{program}\n")

    def test_the_service_starts_the_daemon_of_its_own_prefix(self):
        units = STAGED.prefix / "lib/systemd/user"
        [command] = re.findall(r"^ExecStart=(.*)", (units / "objcd.service").read_text(), re.M)
        self.assertEqual(shlex.split(command), [f"{STAGED.prefix}/bin/objcd"])
        self.assertIn("ListenStream=", (units / "objcd.socket").read_text())

    def test_no_file_names_the_folder_that_it_was_built_in(self):
        naming = [path for path in USUAL.files() if bytes(CLONE) in path.read_bytes()]
        self.assertEqual(naming, [])

    def test_a_system_install_has_no_run_path(self):
        for path in SYSTEM.files():
            if path.read_bytes().startswith(b"\x7fELF"):
                self.assertEqual(dynamic_entries(path, "RUNPATH"), [], path)
            elif path.suffix == ".pc":
                self.assertNotIn("rpath", path.read_text())

    def test_a_system_install_shadows_no_other_runtime(self):
        for name in "objc", "Foundation", "Block.h":
            self.assertFalse((SYSTEM.prefix / "include" / name).exists(), name)
        self.assertEqual(list(SYSTEM.libdir.glob("libobjc.*")), [])

    def test_each_file_of_a_system_install_is_in_one_debian_package(self):
        packaged = []
        for listing in (CHECKOUT / "tools/debian").glob("*.install"):
            for pattern in listing.read_text().split():
                matches = list(SYSTEM.prefix.parent.glob(pattern))
                self.assertTrue(matches, f"{listing.name} lists {pattern}, which is not installed")
                packaged += [path for match in matches for path in [match, *match.rglob("*")]]
        self.assertCountEqual([path for path in packaged if not path.is_dir()], SYSTEM.files())
