"""The discovery messages by which the table appears in Home Assistant, as one device."""

from collections.abc import Iterator
from importlib.metadata import version

from dicetable.core.phrase import Phrase
from dicetable.publish.events import KINDS, Data
from dicetable.words import say

# Players' names reach these templates only as values, so none is ever run as a template.
_AS_EVENT = "{{ dict(value_json, event_type=value_json.event) | tojson }}"
_SENSORS = {  # a recent Home Assistant shows the text None as "unknown"
    "game": (Phrase("home_assistant.game"), "{{ value_json.game }}"),
    "turn": (Phrase("home_assistant.turn"), "{{ value_json.turn }}"),
    "throw": (Phrase("home_assistant.throw"), "{{ value_json.last_throw | join('+') or None }}"),
    "winner": (Phrase("home_assistant.winner"), "{{ value_json.winners | join(', ') or None }}"),
}


def discovery(topic: str, language: str) -> Iterator[tuple[str, Data]]:
    """The topic and the payload of each entity, for a table that publishes under `topic`."""
    table, release = topic.replace("/", "_"), version("dicetable")

    def entity(platform: str, key: str, name: Phrase, **settings: object) -> tuple[str, Data]:
        return f"homeassistant/{platform}/{table}/{key}/config", {
            "name": say(name, language),
            "unique_id": f"{table}_{key}",
            "availability_topic": f"{topic}/status",
            "device": {"identifiers": [table], "name": topic, "sw_version": release},
            "origin": {"name": "dicetable", "sw_version": release},
            **settings,
        }

    yield entity(
        "event",
        "event",
        Phrase("home_assistant.event"),
        state_topic=f"{topic}/event",
        value_template=_AS_EVENT,
        event_types=KINDS,
    )
    for key, (name, template) in _SENSORS.items():
        yield entity("sensor", key, name, state_topic=f"{topic}/state", value_template=template)
