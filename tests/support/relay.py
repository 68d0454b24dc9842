"""Weak Wi-Fi: a relay on loopback that can stop passing bytes on, and closes nothing."""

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

    def resume(self):
        """All that was held back arrives after all."""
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
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                sink.sendall(data)
            self._flowing.wait()
            sink.shutdown(socket.SHUT_WR)
