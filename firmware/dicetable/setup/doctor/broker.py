"""Checks that the MQTT broker admits the table. Nothing is published."""

from dicetable.config.model import Mqtt
from dicetable.core.errors import TableError
from dicetable.core.phrase import Phrase
from dicetable.setup.doctor.finding import Finding, Level


def check_broker(settings: Mqtt) -> Finding:
    from dicetable.publish.mqtt import connect  # paho takes memory, and few tables have a broker

    try:
        connect(settings).disconnect()
    except TableError as error:
        return Finding("mqtt", Level.FAIL, error.phrase)
    return Finding("mqtt", Level.OK, Phrase("mqtt.works"))
