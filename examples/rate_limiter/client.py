#!/usr/bin/python3
"""usage: client.py KEY. A whole client of objcd, on nothing but python3-msgpack."""
import os
import socket
import sys
from typing import Any

import msgpack


class Objcd:
    def __init__(self, path: str) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.replies = msgpack.Unpacker(self.socket.makefile("rb", buffering=0))

    def call(self, method: str, *params: Any) -> Any:
        self.socket.sendall(msgpack.packb([0, 1, method, params]))
        _, _, error, result = next(self.replies)
        if error:
            raise RuntimeError(error)
        return result


if __name__ == "__main__":
    objcd = Objcd(os.environ.get("OBJCD_SOCKET") or f"/run/user/{os.getuid()}/objcd.sock")
    limiter = objcd.call("new", "RateLimiter", {
        "init": "initWithRate:burst:error:", "args": [0.01, 3], "name": "logins", "reuse": True})
    print("allowed" if objcd.call("send", limiter, "allow:", [sys.argv[1]]) else "refused")
