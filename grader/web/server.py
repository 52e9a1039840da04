"""Serving a site with waitress until Ctrl-C or SIGTERM."""

import ipaddress
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from grader.errors import InputError

_THREADS = 8
# Under the usual limit of 1024 open files. An idle browser holds a connection, and no thread.
_CONNECTIONS = 800
_IDLE_SECONDS = 20
_BUFFER_BYTES = 64 << 10
# Waitress cuts off a body past its own limit, which a browser shows as a broken connection.
# Up to that, the site gets to explain its limit.
_BODY_ALLOWANCE = 4


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 is any free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Give another --host or --port."
        ) from error


def run_site(site: Flask, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Give the site's link to `announce`, and answer requests until told to stop."""
    server = create_server(
        site,
        sockets=[listener],
        ident="grader",
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=_IDLE_SECONDS // 4,
        asyncore_use_poll=True,
        inbuf_overflow=_BUFFER_BYTES,
        max_request_header_size=_BUFFER_BYTES,
        max_request_body_size=_BODY_ALLOWANCE * site.config["MAX_CONTENT_LENGTH"],
    )
    # It warns whenever a request waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        announce(f"{_origin(listener)}{site.config['APPLICATION_ROOT']}/")
        server.run()


def is_loopback(listener: socket.socket) -> bool:
    """Whether only this machine can connect."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _origin(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
