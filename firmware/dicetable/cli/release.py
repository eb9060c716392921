"""Let the servos go and put out the lights, as after a program that was killed."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from dicetable.cli.options import add_config, backend_of, config_of
from dicetable.drivers.build import open_parts


def add_arguments(parser: ArgumentParser) -> None:
    add_config(parser)


def run(options: Namespace) -> int:
    config = config_of(options)
    with open_parts(config, backend_of(options, config)) as parts:
        for output in parts.on_buses:
            with suppress(OSError):
                output.open_output().close()
    return 0
