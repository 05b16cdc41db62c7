"""The command line itself: help, wrong usage, exit statuses, the man page and completion."""
import json
import os
import re
import signal
import subprocess
import unittest

from harness import OBJCCTL, OBJCD, PATCH, PATIENCE, SANITIZED, SOURCE, Case, DaemonCase, Terminal

preloads = unittest.skipIf(SANITIZED, "a sanitized agent cannot be preloaded into a plain program")


def commands(case):
    listing = case.ctl("help").split("Commands:\n")[1].split("\n\n")[0]
    return [line[:15].strip() for line in listing.splitlines()]


class WithoutDaemon(Case):
    def test_wrong_usage_is_status_2_and_names_the_cause(self):
        for message, *words in [
            ("a command is missing",),
            ("no command 'sned'", "sned"),
            ("stats, dump, flush, seal, reset, count", "cache"),
            ("an argument is missing", "send", "@x"),
            ("quote a pattern", "classes", "a", "b"),
            ("no option --frob", "info", "--frob"),
            ("info has no option --as", "info", "--as", "x"),
            ("--as needs a value", "new", "A", "--as"),
            ("--timeout takes seconds", "--timeout", "-1", "info"),
            ("--limit takes a size", "zone", "create", "z", "--limit", "1X"),
            ("--reuse needs --as", "new", "A", "--reuse"),
            ("on or off", "cache", "count", "maybe"),
            ("--procs must be", "stress", "--procs", "0"),
            ("must be a JSON array", "call", "info", "{}"),
            ("cannot read missing", "shell", "missing"),
        ]:
            with self.subTest(words):
                self.assert_fails(2, message, *words)

    def test_no_daemon_is_status_3_and_names_the_socket(self):
        self.assert_fails(3, self.socket, "info")
        self.assert_fails(3, "other", "info", "--socket=other", "--wait", "0.05")

    def test_with_json_a_local_error_is_json_too(self):
        for words, code in (["info"], "no_daemon"), (["--frob"], "usage"):
            done = self.execute(OBJCCTL, *words, "--json")
            self.assertEqual(json.loads(done.stdout)["error"]["code"], code)

    def test_wait_outlasts_a_daemon_that_starts_later(self):
        waiting = self.start_ctl("--wait", str(PATIENCE), "--json", "info")
        daemon = self.start(OBJCD, stderr=subprocess.DEVNULL)
        self.assertEqual(json.load(waiting.stdout)["pid"], daemon.pid)

    def test_output_that_cannot_be_written_is_a_failure(self):
        done = self.execute("sh", "-c", "objcctl help > /dev/full")
        self.assertIn(b"cannot write the output", done.stderr)
        self.assertEqual(done.returncode, 1)

    def test_the_man_page_and_the_manual_have_every_command(self):
        done = self.execute("man", "--warnings", "-l", OBJCCTL + ".1")
        self.assertEqual(done.stderr, b"")
        with open(os.path.join(SOURCE, "docs/cli.md"), encoding="utf-8") as file:
            manual = file.read()
        for command in commands(self):
            self.assertRegex(done.stdout.decode(), rf"\n   {command}\b")
            self.assertIn(f"| `{command}", manual)

    @preloads
    def test_run_keeps_a_programs_arguments_output_and_status(self):
        done = self.execute(OBJCCTL, "run", "sh", "-c", 'echo "$0 $1"; exit 7', "--json", "-h")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (7, b"--json -h\n", b""))

    @preloads
    def test_run_is_writable_only_when_asked(self):
        self.environment["OBJCD_WRITABLE"] = "1"
        show = "--", "sh", "-c", "echo ${OBJCD_WRITABLE-unset}"
        self.assertEqual(self.ctl("run", *show), "unset")
        self.assertEqual(self.ctl("run", "--writable", *show), "1")

    @preloads
    def test_run_passes_each_bundle_folder_as_an_absolute_path(self):
        folders = self.ctl("run", "--bundle-dir", ".", "--bundle-dir", "/", "printenv",
                           "OBJCD_BUNDLE_DIR")
        self.assertEqual(folders, os.path.realpath(self.folder) + ":/")
        self.assert_fails(2, "--bundle-dir absent", "run", "--bundle-dir", "absent", "true")

    def test_run_names_a_program_that_is_missing(self):
        self.assert_fails(127, "cannot run ./absent", "run", "--", "./absent")


class WithDaemon(DaemonCase):
    arguments = ("--load", os.path.abspath(os.environ["COUNTER_BUNDLE"]), *DaemonCase.arguments)

    def test_every_command_has_help_with_an_example_that_works(self):
        os.symlink("/bin/true", self.path("app"))
        examples = {}
        for command in commands(self):
            explained = self.ctl(*command.split(), "--help")
            examples[command] = re.search(r"Example:\n  (.*)", explained)[1]
            self.assertIn(f" {command}", examples[command])
        examples["load"] = examples["load"].replace("patch.so", os.path.basename(PATCH))
        if SANITIZED:
            del examples["run"]
        done = self.execute("sh", "-exc", "\n".join(examples.values()))
        self.assertEqual(done.returncode, 0, done.stderr.decode())

    def test_an_error_reply_is_status_1(self):
        self.assert_fails(1, "no_such_class", "new", "Absent")
        done = self.execute(OBJCCTL, "--json", "send", "@absent", "self")
        self.assertEqual(json.loads(done.stdout)["error"]["code"], "no_such_object")
        self.assertEqual(done.returncode, 1)

    def test_a_closed_output_is_not_mistaken_for_the_socket(self):
        done = self.execute("sh", "-c", "echo names | objcctl shell >&-")
        self.assertIn(b"cannot write the output", done.stderr)

    def test_a_pattern_that_matches_nothing_is_pointed_out(self):
        for words in ["classes"], ["cache", "stats"], ["heap"], ["trace", "--seconds", "0"]:
            self.assert_fails(0, "no class matches 'Sampel'", *words, "Sampel")

    def test_a_timeout_is_status_4(self):
        self.daemon.send_signal(signal.SIGSTOP)
        os.waitpid(self.daemon.pid, os.WUNTRACED)
        self.assert_fails(4, "may have run", "--timeout", "0.05", "info")

    def test_a_lost_connection_is_status_4(self):
        self.assert_fails(4, "may have run", "send", "Sample", "crash")

    def test_run_refuses_a_socket_that_is_in_use(self):
        self.assert_fails(1, "already in use", "run", "--", "true")

    def assert_completes(self, terminal):
        self.ctl("new", "Sample", "--as", "sample")
        self.ctl("new", "Sample", "--as", "sa;touch x")
        terminal.expect(r"ready>$")
        terminal.type("objcctl cac\tsta\tSubS\t--js\t")
        terminal.expect(r"objcctl cache stats SubSample --json$")
        terminal.press("C-u")
        terminal.type("objcctl send @sa\tcheck:e\t")
        terminal.expect(r"objcctl send @sample check:error:$")

    def test_bash_completes_commands_options_classes_names_and_selectors(self):
        start = f"source {SOURCE}/client/completions/objcctl.bash; PS1='ready> '"
        self.assert_completes(Terminal(self, "bash", "--rcfile", self.write("rc", start.encode())))

    def test_zsh_completes_commands_options_classes_names_and_selectors(self):
        self.write(".zshrc", f"fpath+=({SOURCE}/client/completions); autoload compinit; "
                   "compinit -uD; bindkey -e; PS1='ready> '".encode())
        self.assert_completes(Terminal(self, "zsh", "-d"))


if __name__ == "__main__":
    unittest.main()
