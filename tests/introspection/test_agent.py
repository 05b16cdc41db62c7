import os
import signal
import subprocess
import tempfile
import unittest

from harness import PATIENCE, SANITIZED, Case, Client, bundle, wait_for

HOST = os.path.join(os.environ["TEST_BUNDLES"], "host")
HOST_STATUS = 7


class Agent(Case):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="objcd-")
        self.addCleanup(folder.cleanup)
        self.folder, self.path = folder.name, os.path.join(folder.name, "socket")

    def launch(self, command, **variables):
        """Returns once the program has answered a line."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("OBJCD_")}
        # A preloaded library comes before ASan's, which is harmless as it defines no malloc.
        options = ":".join([os.environ.get("ASAN_OPTIONS", ""), "verify_asan_link_order=0",
                            variables.pop("ASAN_OPTIONS", "")])
        self.host = self.enterContext(subprocess.Popen(
            command, env={**inherited, "ASAN_OPTIONS": options, **variables}, cwd=self.folder,
            text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(self.host.kill)
        self.assertEqual(self.ask("ping"), 1)

    def preload(self, *wrapper, **variables):
        self.launch([*wrapper, HOST], LD_PRELOAD=os.environ["AGENT"], OBJCD_SOCKET=self.path,
                    **variables)
        return self.connect()

    def connect(self):
        client = Client(self.path)
        self.addCleanup(client.close)
        return client

    def ask(self, line):
        print(line, file=self.host.stdin, flush=True)
        return int(self.host.stdout.readline())

    def assert_ends_quietly(self, status=HOST_STATUS, last_input=""):
        self.assertEqual(self.host.communicate(last_input, PATIENCE), ("", ""))
        self.assertEqual(self.host.returncode, status)
        self.assertEqual(os.listdir(self.folder), [])

    def test_it_counts_and_tracks_from_the_first_load_method(self):
        client = self.preload()
        self.assertEqual(client.call("heap.stats")["Early"]["live"], 1)
        self.ask("ping")
        self.assertIn({"class": "Leaf", "selector": "ping", "hits": 1},
                      client.call("cache.hottest"))
        self.assert_ends_quietly()

    def test_it_traces_the_program_s_own_threads(self):
        client = self.preload()
        client.call("trace.start", "Leaf")
        self.ask("ping")
        [event] = client.call("trace.read")["events"]
        self.assertEqual((event["selector"], event["thread"]), ("ping", self.host.pid))

    def test_object_ivars_are_addresses(self):
        client = self.preload()
        early, leaf = [client.call("object.inspect", client.call("heap.instances", name)[0])
                       for name in ["Early", "Leaf"]]
        self.assertEqual(leaf["ivars"], {"_friend": early["address"]})

    def test_a_root_class_with_no_methods_can_be_looked_at(self):
        client = self.preload()
        self.assertIsNone(client.call("class.describe", "Bare")["superclass"])
        self.assertEqual(client.call("heap.stats")["Bare"]["live"], 1)
        self.assertEqual(client.call("cache.dump", "+Bare")[0]["selector"], "make")
        self.assertEqual(client.call("object.inspect", {"$class": "Bare"})["class"], "+Bare")
        self.assert_fails("unsupported_type", client.call, "heap.instances", "Bare",
                          saying="retainWeakReference")
        self.assert_ends_quietly()

    def test_it_is_read_only_unless_asked(self):
        client = self.preload(OBJCD_WRITABLE="0")
        for request in [("new", "Leaf"), ("bundle.load", bundle("patch")), ("shutdown",)]:
            self.assert_fails("forbidden", client.call, *request)
        self.assertEqual(client.call("zone.list"), {})

    def test_a_category_beside_the_program_patches_it(self):
        client = self.preload(OBJCD_WRITABLE="1")
        client.call("bundle.load", "patch.so")
        self.assertEqual(self.ask("ping"), 100)
        self.assert_ends_quietly()

    def test_given_folders_replace_the_default_ones(self):
        client = self.preload(OBJCD_WRITABLE="1", OBJCD_BUNDLE_DIR=f"/nowhere:{self.folder}")
        self.assert_fails("forbidden", client.call, "bundle.load", bundle("patch"))

    def test_shutdown_ends_the_agent_and_not_the_program(self):
        client = self.preload(OBJCD_WRITABLE="1")
        client.call("shutdown")
        self.assert_closed(client)
        self.assertEqual(self.ask("ping"), 1)
        self.assert_ends_quietly()

    def test_it_is_off_without_a_socket(self):
        self.launch([HOST], LD_PRELOAD=os.environ["AGENT"], XDG_RUNTIME_DIR=self.folder)
        self.assertEqual(os.listdir(self.folder), [])
        self.assert_ends_quietly()

    def test_signals_stay_the_program_s(self):
        self.preload().call("info")
        self.assertEqual(self.ask("signal"), signal.SIGUSR1)
        self.host.terminate()
        self.assertEqual(self.host.wait(PATIENCE), -signal.SIGTERM)

    def test_a_client_that_leaves_early_raises_no_sigpipe(self):
        client = self.preload()
        for _ in range(20):
            leaver = self.connect()
            leaver.post("class.describe", "NSObject")
            leaver.close()
        wait_for(lambda: client.call("info")["connections"] == 1)
        self.assert_ends_quietly()

    def test_low_descriptors_stay_the_program_s(self):
        self.launch([HOST], LD_PRELOAD=os.environ["AGENT"], OBJCD_SOCKET=self.path)
        self.assertEqual(self.ask("open"), 3)

    def test_a_child_keeps_the_number_that_was_a_client_s_in_its_parent(self):
        self.preload().call("info")
        self.assertEqual(self.ask("open in child"), 3)

    def test_children_leave_the_socket_alone(self):
        # In a forked child, what the other threads held looks leaked.
        client = self.preload(ASAN_OPTIONS="detect_leaks=0")
        self.assertEqual((self.ask("fork"), self.ask("spawn")), (0, 0))
        for each in client, self.connect():
            self.assertEqual(each.call("info")["pid"], self.host.pid)

    @unittest.skipIf(SANITIZED, "TSan has a thread of its own, which never ends")
    def test_a_program_whose_main_thread_exits_still_ends(self):
        self.preload()
        self.assert_ends_quietly(status=0, last_input="leave\n")

    @unittest.skipIf(SANITIZED, "a sanitized library cannot be preloaded into a shell")
    def test_wrappers_pass_it_on_to_the_program(self):
        client = self.preload("env", "sh", "-c", 'cat </dev/null; "$0"; exit $?')
        self.assertNotEqual(client.call("info")["pid"], self.host.pid)
        self.assertEqual(client.call("class.list", "Leaf"), ["Leaf"])
        self.assert_ends_quietly()

    def test_a_socket_in_use_is_left_alone_and_the_program_runs(self):
        self.preload()
        first = self.host.pid
        self.assertEqual(self.preload().call("info")["pid"], first)
        self.assertRegex(self.host.communicate("", PATIENCE)[1], "^objcd: .*already in use.*\n$")
        self.assertEqual(self.connect().call("info")["pid"], first)

    def test_objcctl_run_starts_it(self):
        self.launch([os.environ["OBJCCTL"], "run", "--socket", "socket", "--", HOST])
        self.assertEqual(self.connect().call("info")["pid"], self.host.pid)
        self.assert_ends_quietly()


if __name__ == "__main__":
    unittest.main()
