"""Calls that block, in the daemon, until the test opens their gate."""
import itertools
import os
import pathlib

from harness import wait_for


class Gates:
    def __init__(self, test, daemon, name="gate"):
        self.daemon = daemon
        self.opened = os.path.join(daemon.folder, name)
        self.numbers = itertools.count()
        test.addCleanup(self.open)

    def open(self):
        pathlib.Path(self.opened).touch()

    def arguments(self):
        return [f"{self.opened}-arrival-{next(self.numbers)}", self.opened]

    def post(self, client, receiver):
        """Returns a function that says whether the method has started."""
        arguments = self.arguments()
        client.post("send", receiver, "arriveAt:waitFor:", arguments)
        return lambda: os.path.exists(arguments[0])

    def block(self, **options):
        """A connection whose call to a new Gate is running."""
        client = self.daemon.connect()
        wait_for(self.post(client, client.new("Gate", **options)))
        return client
