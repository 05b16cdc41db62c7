"""A fresh daemon for each test, so that counts start from nothing."""
import os
import threading

from harness import Case, Daemon, bundle


class LookingCase(Case):
    def setUp(self):
        self.daemon = self.start()
        self.client = self.daemon.connect()
        self.call = self.client.call

    def start(self, *flags):
        return Daemon(self.addCleanup, "--load", bundle("specimens"),
                      "--bundle-dir", os.environ["TEST_BUNDLES"], *flags)

    def stats(self, name):
        return self.call("cache.stats", name)["classes"][name]

    def under_traffic(self, request, action):
        """Runs `action` while another connection repeats `request`. Returns that one's replies."""
        other, replies, done = self.daemon.connect(), [], threading.Event()

        def repeat():
            while not done.is_set():
                replies.extend(other.pipeline([request] * 10))
            replies.extend(other.pipeline([request]))

        thread = threading.Thread(target=repeat)
        replies.extend(other.pipeline([request]))
        thread.start()
        try:
            action()
        finally:
            done.set()
            thread.join()
        return replies
