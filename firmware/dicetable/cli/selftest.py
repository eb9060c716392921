"""Try each LED, servo and button, the buzzer and the speaker, and set the servos' end points."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from dicetable.cli.options import add_config, add_pause, backend_of, config_of, speaker_of, tell
from dicetable.config.file import BUILDS
from dicetable.core.errors import TableError
from dicetable.core.phrase import Phrase
from dicetable.setup import service
from dicetable.setup.selftest import STEPS, SelfTest
from dicetable.terminal.json_lines import print_json
from dicetable.words import ENGLISH, say


def add_arguments(parser: ArgumentParser) -> None:
    add_config(parser)
    add_pause(parser)
    parser.add_argument("--only", choices=STEPS, help="test one kind of part")


def _ask(language: str, question: Phrase) -> str:
    print(say(question, language), end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if not answer:
        raise TableError("selftest.input_ended")
    return answer.strip("\ufeff \t\r\n").lower()


def run(options: Namespace) -> int:
    config, failed = config_of(options), False
    path = None if options.config in BUILDS else Path(options.config).resolve()
    with service.paused(config.language, agreed=options.pause):
        backend = backend_of(options, config)
        with closing(backend.pins):
            test = SelfTest(
                config,
                path,
                backend,
                partial(_ask, config.language),
                partial(tell, options),
                speaker=speaker_of(options, config),
            )
            for part, trouble in test.run([options.only] if options.only else STEPS):
                failed |= bool(trouble)
                language = ENGLISH if options.json else config.language
                name, cure = say(part, language), say(trouble, language) if trouble else ""
                if options.json:
                    print_json({"part": name, "ok": not trouble, "trouble": cure})
                else:
                    print(f"FAIL {name}: {cure}" if trouble else f"OK   {name}", flush=True)
    return int(failed)
