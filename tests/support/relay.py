"""Weak Wi-Fi: a relay on loopback that can hold bytes back, or lose the server's replies."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self._flowing = threading.Event()
        self.port = self._listener.getsockname()[1]
        self.resume()
        threading.Thread(target=self._accept, daemon=True).start()

    def link_for(self, link):
        return link.replace(f":{self._target[1]}/", f":{self.port}/")

    def stall(self):
        self._flowing.clear()

    def lose_replies(self):
        """Requests still arrive, but a connection breaks as soon as the server writes to it."""
        self._losing = True

    def resume(self):
        """All that was held back arrives after all."""
        self._losing = False
        self._flowing.set()

    def close(self):
        self.resume()
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(self._target)
                self._sockets += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink, is_reply):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                if is_reply and self._losing:
                    sink.shutdown(socket.SHUT_RDWR)
                    return
                sink.sendall(data)
            self._flowing.wait()
            sink.shutdown(socket.SHUT_WR)
