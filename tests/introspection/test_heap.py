import unittest

from looking import LookingCase


class Heap(LookingCase):
    def leaves(self):
        return self.call("heap.stats", "Leaf")["Leaf"]

    def test_live_objects_and_bytes_follow_allocation(self):
        self.assertNotIn("Leaf", self.call("heap.stats"))
        leaves = [self.client.new("Leaf") for _ in range(3)]
        self.call("release", leaves[0])
        self.assertEqual(self.leaves(), {"live": 2, "bytes": 32, "allocated": 3})
        self.assertEqual(self.call("heap.stats")["Leaf"], self.leaves())

    def test_instances_are_held_by_the_connection_that_asked(self):
        leaf = self.client.new("Leaf")
        self.assertEqual(self.call("heap.instances", "Leaf"), [leaf])
        other = self.daemon.connect()
        found = other.call("heap.instances", "Leaf")
        self.call("release", leaf)
        self.assertEqual(other.send(found[0], "ping"), 1)
        other.call("release", *found)
        self.assertEqual(self.leaves()["live"], 0)

    def test_max_bounds_the_instances(self):
        self.client.pipeline([("new", "Leaf")] * 150)
        counts = [len(self.call("heap.instances", "Leaf", most)) for most in [0, 7, 2**63, None]]
        self.assertEqual(counts, [0, 7, 150, 150])
        self.assert_fails("bad_argument", self.call, "heap.instances", "Leaf", -1)

    def test_more_instances_than_a_reply_holds_is_a_limit(self):
        client = self.start("--max-elements", "100").connect()
        client.pipeline([("new", "Leaf")] * 30)
        self.assert_fails("limit", client.call, "heap.instances", "Leaf", saying="max of 18")
        self.assertEqual(len(client.call("heap.instances", "Leaf", 18)), 18)

    def test_instances_are_safe_to_use_while_others_are_freed(self):
        kept = self.daemon.connect()
        kept.new("Leaf")

        def look():
            for _ in range(300):
                for leaf in self.call("heap.instances", "Leaf"):
                    self.assertEqual(self.client.send(leaf, "ping"), 1)
                    self.call("release", leaf)

        replies = self.under_traffic(("send", "Busy", "churn:", [2000]), look)
        self.assertEqual(self.leaves(),
                         {"live": 1, "bytes": 16, "allocated": 1 + 2000 * len(replies)})


if __name__ == "__main__":
    unittest.main()
