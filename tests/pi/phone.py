"""Pairs with a table and sends it one tap: `phone.py LINK MESSAGE`. Also runs in the boot test."""

import asyncio
import json
import sys

import aiohttp

NEW_GAME = {"do": "start", "game": "shut-the-box", "players": [{"name": "Åse", "colour": 0}]}


async def tap(link, message):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as phone:
        page = await phone.get(link, raise_for_status=True)
        async with phone.ws_connect(page.url.with_path("/ws")) as socket:
            states = (each.json() async for each in socket if each.json()["type"] == "state")
            version = (await anext(states))["version"]
            await socket.send_json({**message, "version": version})
            await anext(states, None)


if __name__ == "__main__":
    asyncio.run(tap(sys.argv[1], json.loads(sys.argv[2])))
