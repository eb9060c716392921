"""Publishes the events, the state and whether the table is online to an MQTT broker."""

import json
import logging
import socket
import threading
import time
from collections import deque
from concurrent.futures import wait

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from dicetable.config.model import Mqtt
from dicetable.core.errors import TableError
from dicetable.core.events import Event
from dicetable.core.phrase import Phrase
from dicetable.core.state import State
from dicetable.core.threads import in_thread, raise_if_crashed
from dicetable.publish.events import Data, EventStream, state_data
from dicetable.publish.home_assistant import discovery
from dicetable.words import say

_log = logging.getLogger(__name__)
_MOST_WAITING = 100  # events; the oldest make room
# Seconds
_STALE_AFTER = 10.0  # an older event is dropped, so that no lamp flashes for yesterday's win
_RETRY_AFTER = 3.0
_KEEPALIVE = 15
_ANSWER_TIMEOUT = 5.0
_CLOSE_TIMEOUT = 1.0


def connect(settings: Mqtt, *, as_the_table: bool = False) -> Client:
    """Log in, or raise `TableError`. The broker calls the table offline if this link breaks."""
    # With the same id each time, a new link ends a broken one before we say that we are online.
    name = f"{settings.topic}@{socket.gethostname()}" if as_the_table else ""
    client = Client(CallbackAPIVersion.VERSION2, name)
    client.username_pw_set(settings.user, settings.password)
    if as_the_table:
        client.will_set(f"{settings.topic}/status", "offline", retain=True)
    answers: list[ReasonCode] = []
    client.on_connect = lambda _client, _data, _flags, answer, _properties: answers.append(answer)
    try:
        client.connect(settings.host, settings.port, _KEEPALIVE)
        deadline = time.monotonic() + _ANSWER_TIMEOUT
        while not answers and time.monotonic() < deadline and not client.loop(0.1):
            pass
    except Exception:  # paho raises errors of many kinds at a server that is no broker
        answers.clear()
    if not answers:
        raise _no_answer(settings)
    if answers[0].is_failure:
        raise TableError("broker.refuses", reason=str(answers[0]))
    return client


def _no_answer(settings: Mqtt) -> TableError:
    return TableError("broker.no_answer", host=settings.host, port=settings.port)


class Publisher:
    """A listener that publishes to MQTT from a thread, so that a slow broker delays nothing."""

    def __init__(self, settings: Mqtt, language: str) -> None:
        self._settings, self._language = settings, language
        self._stream = EventStream(self._queue_event)
        self._events: deque[tuple[float, Data]] = deque(maxlen=_MOST_WAITING)
        self._state: State | None = None
        self._has_news, self._is_closing = threading.Event(), threading.Event()
        self._is_down = False
        self._thread = in_thread("mqtt", self._keep_connected)

    def on_state(self, state: State, event: Event | None) -> None:
        raise_if_crashed(self._thread)
        if state is not self._state:
            self._state = state
            self._stream.on_state(state, event)
            self._has_news.set()

    def close(self) -> None:
        self._is_closing.set()
        self._has_news.set()
        wait([self._thread], _CLOSE_TIMEOUT)

    def _queue_event(self, event: Data) -> None:
        self._events.append((time.monotonic(), event))

    def _keep_connected(self) -> None:
        while True:
            try:
                self._publish_until_closed(connect(self._settings, as_the_table=True))
            except TableError as error:
                if not self._is_down:
                    _log.warning(say(error.phrase, self._language))
                self._is_down = True
            if self._is_closing.wait(_RETRY_AFTER):
                return

    def _publish_until_closed(self, client: Client) -> None:
        """Publish the state and the events until closed. Raises `TableError` if the link breaks."""
        if self._is_down:
            _log.warning(say(Phrase("broker.back"), self._language))
        topic, self._is_down = self._settings.topic, False
        for entity, config in discovery(topic, self._language):
            client.publish(entity, json.dumps(config), retain=True)
        client.publish(f"{topic}/status", "online", retain=True)
        published, is_closing = None, False
        while not is_closing:
            self._has_news.clear()
            is_closing = self._is_closing.is_set()
            # While the socket is full, messages wait in our bounded queue, and not in paho's.
            state = self._state and state_data(self._state)
            if state != published and not client.want_write():
                client.publish(f"{topic}/state", json.dumps(published := state), retain=True)
            while self._events and not client.want_write():
                queued_at, event = self._events.popleft()
                if time.monotonic() < queued_at + _STALE_AFTER:
                    client.publish(f"{topic}/event", json.dumps(event))
            if client.loop(0):
                raise _no_answer(self._settings)
            self._has_news.wait(0 if is_closing else 1)
        client.publish(f"{topic}/status", "offline", retain=True)
        client.disconnect()
