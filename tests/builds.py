"""The ready builds, with changes."""

import tomllib

from dicetable.config.file import BUILDS
from dicetable.config.model import Config

SPARE_PINS = [17, 18, 27, 22, 23, 24, 25, 13, 19]


def build(name, **sections):
    data = tomllib.loads(BUILDS[name].read_text(encoding="utf-8"))
    for section, changes in sections.items():
        data[section] = {**data.get(section, {}), **changes}
    return Config.model_validate(data)


def gpio_servos(open_pulse=1000):
    flaps = [{"output": pin, "open": open_pulse} for pin in SPARE_PINS]
    return {"driver": "gpio", "flaps": flaps}
