"""Lets the simulator's page choose between the simulated camera and this computer's own."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web

from dicetable.core.errors import TableError
from dicetable.core.events import Origin
from dicetable.page.context import PageContext
from dicetable.sim.camera import SimulatedCamera
from dicetable.sim.simulation import Simulation
from dicetable.store.settings import Settings
from dicevision.live import Opener
from dicevision.sources import named_webcam
from dicevision.webcam import webcams

_SETTING = "webcam"  # the name of the one that was last chosen, or None


class CameraChoice(NamedTuple):
    name: str  # under which its tray is saved
    open: Opener
    simulated: SimulatedCamera | None = None

    @classmethod
    def of(cls, webcam: str | None, seed: int | None = None) -> "CameraChoice":
        """The webcam of that name, or with None the simulated camera."""
        if webcam is None:
            camera = SimulatedCamera(seed)
            return cls("the simulator", camera.open, camera)
        return cls(_name_of(webcam), named_webcam(webcam))

    @classmethod
    def remembered(cls, settings: Settings, seed: int | None) -> "CameraChoice":
        """The webcam that was last chosen, if it is plugged in. Otherwise the simulated camera."""
        webcam = settings.get(_SETTING)
        return cls.of(webcam if isinstance(webcam, str) and webcam in webcams() else None, seed)

    @property
    def origin(self) -> Origin:
        return Origin.SIMULATED if self.simulated else Origin.CAMERA


def _name_of(webcam: str) -> str:
    return f"webcam {webcam}"


def camera_choice_routes(
    context: PageContext, simulation: Simulation, on_change: Callable[[], None]
) -> list[web.RouteDef]:
    async def get_cameras(request: web.Request) -> web.Response:
        names = await asyncio.to_thread(webcams)
        cameras: list[dict[str, object]] = [
            {"webcam": None, "chosen": simulation.camera is not None}
        ]
        cameras += [{"webcam": name, "chosen": context.camera == _name_of(name)} for name in names]
        return web.json_response(cameras)

    async def put_camera(request: web.Request) -> web.Response:
        """The body is a webcam's name, or nothing for the simulated camera."""
        webcam = (await request.read()).decode(errors="replace") or None
        if webcam and webcam not in await asyncio.to_thread(webcams):
            raise TableError("server.camera_is_gone")
        choice = await asyncio.to_thread(CameraChoice.of, webcam)
        if choice.name != context.camera:
            context.camera, simulation.camera = choice.name, choice.simulated
            tray = context.settings.tray(choice.name, context.config.camera.area)
            context.camera_input.switch(choice.open, tray, choice.origin)
            on_change()
        # A disk that fails is already reported by the store.
        await asyncio.wait([asyncio.wrap_future(context.settings.update({_SETTING: webcam}))])
        return web.Response(status=204)

    return [web.get("/api/cameras", get_cameras), web.put("/api/camera", put_camera)]
