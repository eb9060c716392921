"""Takes in connections, and keeps their number within the limit."""

import asyncio
import socket
from collections.abc import Callable, Container

from dicetable.page import limits


async def accept_for_ever(
    listener: socket.socket,
    new_handler: Callable[[], asyncio.Protocol],
    admitted: Container[asyncio.BaseTransport],
) -> None:
    """Accept connections. At the limit, drop the oldest that is not from a paired device."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    connections: list[asyncio.Transport] = []
    while True:
        try:
            accepted, _ = await loop.sock_accept(listener)
            newest, _ = await loop.connect_accepted_socket(new_handler, accepted)
        except OSError:  # the device has gone already, or the system is short of files
            await asyncio.sleep(0.1)
            continue
        connections = [each for each in connections if not each.is_closing()]
        if len(connections) >= limits.MOST_CONNECTIONS:
            next((each for each in connections if each not in admitted), newest).abort()
        connections.append(newest)
