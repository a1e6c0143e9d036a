"""Listens, says where, and serves until Ctrl-C."""

import ipaddress
import os
import socket
import sys
import threading
from types import FrameType

import ifaddr
import segno
import uvicorn
from fastapi import FastAPI

from kibitz.games import kits
from kibitz.web.app import create_app
from kibitz_models.errors import KibitzError


def reachable_addresses(bound: str) -> list[str]:
    """Those of a home network come first."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [f"[{bound}]" if ":" in bound else bound]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    outer = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(outer, key=lambda address: not address.startswith("192.168.")) or ["127.0.0.1"]


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5))
        self._answerer = app.state.answerer

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._answerer.searches.stop_all()
        super().handle_exit(sig, frame)


def _warm_up() -> None:
    for kit in kits():
        kit.engine.warm_up()


def listen(host: str | None, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
        listener = socket.create_server((host or "127.0.0.1", port), family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "unknown host"
        raise KibitzError("--host" if host else "--port", f"cannot listen on port {port}: {cause}") from None
    # Connections inherit it. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(host: str | None, port: int) -> None:
    listener = listen(host, port)
    bound, port = listener.getsockname()[:2]
    server = _Server(create_app())
    addresses = reachable_addresses(bound)
    urls = [f"http://{address}:{port}/" for address in addresses]
    print(f"Kibitz is at {' and '.join(urls)} (the API's docs are at /docs). Ctrl-C stops it.", flush=True)
    if ipaddress.ip_address(addresses[0].strip("[]")).is_loopback:
        print("Only this machine can use it. For a phone on the same network, use --host 0.0.0.0.", flush=True)
    else:
        print("Anyone on this network can use it, from a phone too.")
        segno.make_qr(urls[0]).terminal(compact=True)
        print(flush=True)
    (warming := threading.Thread(target=_warm_up, daemon=True)).start()
    try:
        server.run([listener])
    except KeyboardInterrupt:
        if warming.is_alive():  # It may be inside LLVM, which would crash as an orderly exit takes that apart.
            print(file=sys.stderr, flush=True)
            os._exit(130)
        raise
