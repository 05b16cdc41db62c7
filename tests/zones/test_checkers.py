"""ASan and valgrind tell the truth about objects in zones."""
import os
import subprocess
import unittest

ASAN = [os.environ["MISUSE_ASAN"]]
VALGRIND = ["valgrind", "-q", "--leak-check=full", "--error-exitcode=1", os.environ["MISUSE"]]


class Checkers(unittest.TestCase):
    def report(self, command, mistake):
        run = subprocess.run([*command, mistake], capture_output=True, text=True, timeout=120)
        self.assertEqual(run.returncode != 0, mistake != "none", run.stderr)
        return run.stderr

    def test_asan_reports_mistakes_and_nothing_else(self):
        self.assertEqual(self.report(ASAN, "none"), "")
        self.assertIn("heap-buffer-overflow", self.report(ASAN, "overrun"))
        self.assertIn("heap-use-after-free", self.report(ASAN, "use-after-free"))

    def test_valgrind_reports_mistakes_and_nothing_else(self):
        self.assertEqual(self.report(VALGRIND, "none"), "")
        self.assertIn("0 bytes after a block", self.report(VALGRIND, "overrun"))
        self.assertIn("free'd", self.report(VALGRIND, "use-after-free"))


if __name__ == "__main__":
    unittest.main()
