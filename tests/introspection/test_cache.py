import unittest

from harness import bundle, wait_for
from looking import LookingCase


class Cache(LookingCase):
    def setUp(self):
        super().setUp()
        self.leaf = self.client.new("Leaf", name="leaf")
        self.client.send(self.leaf, "ping")
        self.call("cache.reset")

    def test_remote_sends_add_exactly_their_number_of_hits(self):
        clients = [self.daemon.connect() for _ in range(4)]
        for client in clients:
            client.pipeline([("send", "@leaf", "ping")] * 250)
        total = self.call("cache.stats")["total"]
        self.assertEqual((total["hits"], total["misses"]), (1000, 0))
        self.assertEqual(self.stats("Leaf")["hits"], 1000)

    def test_compiled_sends_from_threads_that_have_ended_are_all_counted(self):
        self.client.send("Busy", "ping:threads:", 100000, 4)
        hits = {each["selector"]: each["hits"] for each in self.call("cache.dump", "Leaf")}
        self.assertEqual(hits["ping"], 400000)

    def test_the_daemon_s_own_work_is_not_counted(self):
        specimen = self.client.new("Specimen")
        self.call("cache.reset")
        self.call("object.inspect", specimen)
        self.call("heap.instances", "Leaf")
        self.call("name.list")
        total = self.call("cache.stats")["total"]
        self.assertEqual((total["hits"], total["misses"]), (0, 0))

    def test_a_first_send_is_a_miss_and_a_fill(self):
        before = self.stats("Leaf")["occupied"]
        self.client.send(self.leaf, "pong")
        after = self.stats("Leaf")
        self.assertEqual([after[key] for key in ["hits", "misses", "fills", "occupied"]],
                         [0, 1, 1, before + 1])

    def test_patterns_tell_classes_from_metaclasses(self):
        def names(*pattern):
            return list(self.call("cache.stats", *pattern)["classes"])

        self.assertEqual(names("Lea?"), ["Leaf"])
        self.assertEqual(names("+Leaf"), ["+Leaf"])
        self.assertEqual(names("*Leaf"), ["Leaf", "+Leaf"])
        self.assertEqual(names("Untouched"), ["Untouched"])
        self.assertNotIn("Untouched", names())

    def test_a_dump_names_each_method_s_owner(self):
        ancestor = self.client.new("Specimen")
        self.client.send(ancestor, "inherited")
        self.client.send("Leaf", "origin")
        entries = self.call("cache.dump", "Specimen")
        self.assertEqual({each["selector"]: each["owner"] for each in entries}["inherited"],
                         "Ancestor")
        self.assertEqual(len(entries), self.stats("Specimen")["occupied"])
        self.assertIn(("origin", "+Leaf"), [(each["selector"], each["owner"])
                                            for each in self.call("cache.dump", "+Leaf")])

    def test_the_hottest_sends_come_first(self):
        self.client.pipeline([("send", self.leaf, "pong")] * 6 + [("send", self.leaf, "ping")] * 2)
        self.assertEqual([(each["selector"], each["hits"]) for each in self.call("cache.hottest")],
                         [("pong", 5), ("ping", 2)])
        self.assertEqual(self.call("cache.hottest", None, 1),
                         [{"class": "Leaf", "selector": "pong", "hits": 5}])

    def test_with_counting_off_there_are_no_hits(self):
        self.call("cache.count", False)
        self.client.send(self.leaf, "ping")
        self.assertFalse(self.call("cache.stats")["counting"])
        self.assertIsNone(self.stats("Leaf")["hits"])
        self.call("cache.count", True)
        self.client.send(self.leaf, "ping")
        self.assertEqual(self.stats("Leaf")["hits"], 1)

    def test_sealing_leaves_nothing_displaced(self):
        self.assertEqual(self.call("cache.seal", "Leaf"), 1)
        stats = self.stats("Leaf")
        self.assertEqual((stats["sealed"], stats["displaced"]), (True, 0))
        self.assertEqual(self.call("cache.seal", "Untouched"), 0)

    def test_flushes_seals_and_a_patch_under_traffic_are_counted_and_lose_no_send(self):
        def disturb():
            for _ in range(20):
                self.assertEqual(self.call("cache.flush", "Leaf"), 1)
                wait_for(lambda: self.call("cache.seal", "Leaf"))
            self.call("bundle.load", bundle("patch"))

        replies = self.under_traffic(("send", "@leaf", "ping"), disturb)
        self.assertEqual(replies, sorted(replies, key=lambda reply: reply[1]))
        self.assertEqual(set(replies), {(None, 1), (None, 100)})
        stats = self.stats("Leaf")
        self.assertEqual((stats["flushes"], stats["patches"]), (20, 1))
        self.assertGreaterEqual(stats["seals"], 20)
        self.assertEqual(stats["hits"] + stats["misses"], len(replies))

    def test_a_read_only_daemon_lets_caches_be_seen_but_not_changed(self):
        client = self.start("--read-only").connect()
        self.assert_fails("forbidden", client.call, "cache.flush")
        self.assert_fails("forbidden", client.call, "cache.seal")
        self.assertIsNone(client.call("cache.reset"))
        self.assertTrue(client.call("cache.stats")["counting"])


if __name__ == "__main__":
    unittest.main()
