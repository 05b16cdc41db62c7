import time
import unittest

from harness import RpcError, wait_for
from looking import LookingCase

BUFFERED_EVENTS = 65536
MOST_TRACES = 32


class Trace(LookingCase):
    def sends(self, client=None):
        events = (client or self.client).call("trace.read")["events"]
        return [(event["class"], event["selector"]) for event in events]

    def test_an_event_has_the_time_thread_and_receiver(self):
        leaf = self.client.new("Leaf")
        self.call("trace.start", "Leaf")
        self.client.send(leaf, "ping")
        [event] = self.call("trace.read")["events"]
        self.assertAlmostEqual(event["time"], time.time(), delta=600)
        self.assertGreater(event["thread"], 0)
        self.assertEqual(event["receiver"], self.call("object.inspect", leaf)["address"])
        self.assertEqual(self.sends(), [])

    def test_only_matching_sends_are_recorded_cold_or_warm(self):
        leaf = self.client.new("Leaf")
        self.call("trace.start", "*Leaf", "*i[ng]*")
        for receiver, selector in [(leaf, "ping"), (leaf, "pong"), ("Leaf", "origin"),
                                   ("Witness", "codeRuns"), (leaf, "ping")]:
            self.client.send(receiver, selector)
        self.assertEqual(self.sends(), [("Leaf", "ping"), ("+Leaf", "origin"), ("Leaf", "ping")])

    def test_sends_within_compiled_code_are_recorded_by_thread(self):
        self.call("trace.start", "Leaf", "ping")
        self.client.send("Busy", "ping:threads:", 50, 3)
        threads = [event["thread"] for event in self.call("trace.read")["events"]]
        self.assertEqual([threads.count(thread) for thread in set(threads)], [50] * 3)

    def test_a_full_buffer_counts_what_it_drops(self):
        self.call("trace.start", "Leaf", "ping")
        self.client.send("Busy", "ping:threads:", BUFFERED_EVENTS + 10, 1)
        read = self.call("trace.read")
        self.assertEqual((len(read["events"]), read["dropped"]), (BUFFERED_EVENTS, 10))
        self.assertEqual(self.call("trace.read"), {"events": [], "dropped": 0})

    def test_each_connection_has_one_trace_of_its_own(self):
        other, leaf = self.daemon.connect(), self.client.new("Leaf")
        other.call("trace.start", "Leaf", "pong")
        self.call("trace.start", "Leaf")
        self.call("trace.start", "Leaf", "ping")
        self.client.pipeline([("send", leaf, "ping"), ("send", leaf, "pong")])
        self.assertEqual(self.sends(), [("Leaf", "ping")])
        self.call("trace.stop")
        self.assert_fails("bad_request", self.call, "trace.read", saying="trace.start")
        self.assertEqual(self.sends(other), [("Leaf", "pong")])

    def test_a_trace_ends_when_its_client_goes(self):
        def starts():
            try:
                return self.call("trace.start", "Leaf") is None
            except RpcError:
                return False

        clients = [self.daemon.connect() for _ in range(MOST_TRACES)]
        for client in clients:
            client.call("trace.start", "Leaf")
        self.assert_fails("limit", self.call, "trace.start", "Leaf")
        clients[1].call("trace.start", "Busy")
        clients[0].close()
        wait_for(starts)


if __name__ == "__main__":
    unittest.main()
