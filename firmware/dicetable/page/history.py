"""Past games, for the page. The reading is done in threads, so that moves are still sent."""

from asyncio import to_thread

from aiohttp import web

from dicetable.history.archive import LARGEST_ID, Archive
from dicetable.history.export import FORMATS

_PAGE = 20  # games
_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}


def history_routes(archive: Archive) -> list[web.RouteDef]:
    async def overview(request: web.Request) -> web.Response:
        before = int(request.match_info.get("before", LARGEST_ID))
        games = await to_thread(archive.games, _PAGE + 1, before)
        data: dict[str, object] = {"games": games[:_PAGE], "more": len(games) > _PAGE}
        if before == LARGEST_ID:
            data |= {
                "players": await to_thread(archive.players),
                "dice": await to_thread(archive.dice),
            }
        return web.json_response(data)

    async def one(request: web.Request) -> web.Response:
        return web.json_response(await to_thread(archive.story, int(request.match_info["id"])))

    async def delete(request: web.Request) -> web.Response:
        which = request.match_info["id"]
        count = await to_thread(archive.delete, None if which == "all" else int(which))
        return web.json_response({"deleted": count})

    async def export(request: web.Request) -> web.StreamResponse:
        kind = request.match_info["kind"]
        chunks = FORMATS[kind](await to_thread(archive.stories))
        name = f'attachment; filename="dicetable.{kind}"'
        response = web.StreamResponse(
            headers={"Content-Type": _TYPES[kind], "Content-Disposition": name}
        )
        await response.prepare(request)
        while (chunk := await to_thread(next, chunks, None)) is not None:
            await response.write(chunk)
        return response

    return [
        web.get("/api/history", overview),
        web.get("/api/history/before/{before:[0-9]{1,15}}", overview),
        web.get("/api/history/{id:[0-9]{1,15}}", one),
        web.delete("/api/history/{id:[0-9]{1,15}|all}", delete),
        web.get("/api/export.{kind:json|csv}", export),
    ]
