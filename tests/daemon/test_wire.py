import json
import os
import socket
import subprocess
import unittest

import msgpack

from harness import PATIENCE, SharedDaemonCase, wait_for


class Envelopes(SharedDaemonCase):
    def exchange(self, message, **options):
        self.client.write(msgpack.packb(message, **options))
        return self.client.read()

    def test_info_describes_the_daemon(self):
        info = self.client.call("info")
        self.assertEqual((info["protocol"], info["pid"]), (1, self.daemon.process.pid))
        self.assertIn("send", info["methods"])

    def test_a_reply_carries_its_requests_id(self):
        for sent in 0, 2 ** 32 - 1, 2 ** 40, 12.0:
            self.assertEqual(self.exchange([0, sent, "release", []]), [1, sent, None, None])

    def test_strings_may_be_binaries_and_params_nil(self):
        self.assertIsNone(self.exchange([0, 1, b"info", None])[2])
        made = self.exchange([0, 1, b"new",
                              [b"Tracked", {b"init": b"initWithNumber:", b"args": [4]}]])
        self.assertEqual(self.exchange([0, 1, b"send", [{b"$ref": made[3]["$ref"]}, b"number"]])[3],
                         4)

    def test_options_may_be_nil_or_an_empty_array(self):
        for options in None, [], {}, {"zone": None}:
            self.assertIn("$ref", self.client.call("new", "Types", options))

    def test_a_notification_runs_and_is_never_answered(self):
        counter = self.client.new("ObjcdCounter")
        for message in [2, "send", [counter, "add:", [3]]], [2, "nvim_set_client_info", []], [2]:
            self.client.write(msgpack.packb(message))
        self.assertEqual(self.client.send(counter, "value"), 3)

    def test_a_bad_request_with_an_id_leaves_the_connection_open(self):
        for message in [0, 9], [0, 9, 5, []], [0, 9, "info", 5], [0, 9, "info", [], 0]:
            _, number, error, _ = self.exchange(message)
            self.assertEqual((number, error.split(":")[0]), (9, "bad_request"))

    def test_what_is_not_the_protocol_is_told_so_and_closed(self):
        for data in b"GET / HTTP/1.1\r\n\r\n", b"\xc1", b"\x94\x00\x01\xc1", b"\x91\x01":
            client = self.connect()
            client.write(data)
            self.assert_fails("bad_request", client.result)
            self.assert_closed(client)

    def test_a_request_may_arrive_a_byte_at_a_time_and_delays_nobody(self):
        other = self.connect()
        for byte in msgpack.packb([0, 1, "send", ["Types", "uint32:", [70000]]]):
            self.client.write(bytes([byte]))
            other.call("info")
        self.assertEqual(self.client.result(), 70000)

    def test_a_client_may_write_everything_before_it_reads(self):
        replies = self.client.pipeline([("send", "Types", "text:", ["x" * 100])] * 20000)
        self.assertEqual(set(replies), {(None, "x" * 100)})

    def test_a_client_that_closes_its_end_still_gets_every_reply(self):
        self.client.post("send", "Types", "stringOfLength:", [3000000])
        self.client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual(len(self.client.result()), 3000000)
        self.assert_closed(self.client)

    def test_requests_run_even_if_their_sender_has_gone(self):
        self.client.new("ObjcdCounter", name="fired")
        hasty = self.connect()
        hasty.write(msgpack.packb([0, 1, "send", ["@fired", "increment"]]) * 5000)
        hasty.close()
        wait_for(lambda: self.client.send("@fired", "value") == 5000)


NEOVIM_SCRIPT = """
local channel = vim.fn.sockconnect('pipe', vim.env.SOCKET, {rpc = true})
local counter = vim.rpcrequest(channel, 'new', 'ObjcdCounter', {})
vim.rpcnotify(channel, 'send', counter, 'add:', {40})
local _, problem = pcall(vim.rpcrequest, channel, 'send', counter, 'ad:', {1})
io.stdout:write(vim.json.encode({
    total = vim.fn.rpcrequest(channel, 'send', counter, 'add:', {2}),
    echo = vim.rpcrequest(channel, 'send', counter, 'echo:', {{list = {1, 'two', true}}}),
    problem = problem,
}))
"""


class Neovim(SharedDaemonCase):
    def test_rpcrequest_calls_methods_and_shows_errors(self):
        script = os.path.join(self.daemon.folder, "script.lua")
        with open(script, "w") as file:
            file.write(NEOVIM_SCRIPT)
        environment = {"PATH": os.environ["PATH"], "HOME": self.daemon.folder,
                       "SOCKET": self.daemon.path}
        output = subprocess.check_output(
            ["nvim", "--headless", "--clean", "-c", f"luafile {script}", "-c", "quit"],
            env=environment, stdin=subprocess.DEVNULL, timeout=PATIENCE)
        seen = json.loads(output)
        self.assertEqual((seen["total"], seen["echo"]), (42, {"list": [1, "two", True]}))
        self.assertIn("did you mean 'add:'?", seen["problem"])


if __name__ == "__main__":
    unittest.main()
