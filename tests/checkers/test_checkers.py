"""With the runtime as it is installed, ASan and valgrind report a program's mistakes alone."""
import os
import subprocess
import unittest

ASAN = [os.environ["MISUSE_ASAN"]]
VALGRIND = ["valgrind", "-q", "--leak-check=full", "--error-exitcode=1", os.environ["MISUSE"]]


class Checkers(unittest.TestCase):
    def assert_reports(self, command, expected):
        clean = subprocess.run([*command, "none", "zone"], capture_output=True, text=True)
        self.assertEqual((clean.returncode, clean.stderr), (0, ""))
        for place in "malloc", "zone":
            for mistake, words in expected.items():
                with self.subTest(mistake=mistake, place=place):
                    run = subprocess.run([*command, mistake, place], capture_output=True, text=True)
                    self.assertNotEqual(run.returncode, 0)
                    self.assertIn(words, run.stderr)

    def test_asan_reports_mistakes_and_nothing_else(self):
        self.assert_reports(ASAN, {"overrun": "heap-buffer-overflow", "leak": "Direct leak",
                                   "use-after-free": "heap-use-after-free"})

    def test_valgrind_reports_mistakes_and_nothing_else(self):
        self.assert_reports(VALGRIND, {"overrun": "0 bytes after a block",
                                       "leak": "definitely lost", "use-after-free": "free'd"})


if __name__ == "__main__":
    unittest.main()
