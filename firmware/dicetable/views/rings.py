"""Turns a `TableView` into a colour for each LED of the rings and the row."""

from dicetable.config.model import Strip
from dicetable.views.base import FAST, SLOW, Effect, TableView
from dicetable.views.colours import BLACK, SEATS, WHITE, Colour, dimmed

_HOURS = range(1, 13)
_OTHERS = 0.55  # the brightness of seats whose turn it is not


def _backdrop(view: TableView, hour: int) -> Colour:
    """What an effect puts on an hour that is not lit."""
    age, own = view.effect_age, _own_colour(view)
    match view.effect:
        case Effect.HIT:  # sparkles
            return dimmed(WHITE, 0.6) if (hour + int(age * 12)) % 3 == 0 else BLACK
        case Effect.MISS:  # a dull glow that drains away backwards
            return dimmed(WHITE, 0.3) if hour <= 12 - age * 20 else BLACK
        case Effect.TURN:  # one lap in the new player's colour
            return dimmed(own, 0.7) if 0 <= age * 30 - hour < 3 else BLACK
        case Effect.HELP:  # the two halves wave in turn
            return dimmed(WHITE, 0.4) if (hour <= 6) == (age % SLOW < SLOW / 2) else BLACK
        case Effect.VICTORY:  # a wheel in the winners' colours
            spoke = hour - int(age * 2 / FAST)
            winner = view.seats[spoke // 3 % len(view.seats)]
            return dimmed(_seat_colour(view, winner), 0.6) if spoke % 3 == 0 else BLACK
        case Effect.DICE | None:
            return BLACK


def _seat_colour(view: TableView, seat: int) -> Colour:
    return SEATS[view.colours[seat] if seat < len(view.colours) else seat]


def _own_colour(view: TableView) -> Colour:
    return _seat_colour(view, view.seats[0]) if view.seats else WHITE


def _colour_of(view: TableView, hour: int) -> Colour:
    if hour not in view.lit:
        return _backdrop(view, hour)
    if view.effect is Effect.DICE:
        return WHITE
    return _seat_colour(view, hour - 1) if view.lights_are_seats else _own_colour(view)


def _shared_ring(view: TableView, per_hour: int, now: float) -> list[Colour]:
    """Paint one ring for all: the current player in full, and a marker for each of the others."""
    ring = []
    for hour in _HOURS:
        leds = [_colour_of(view, hour)] * per_hour
        markers = [
            dimmed(_seat_colour(view, seat), _OTHERS)
            for seat, done in enumerate(view.progress)
            if seat not in (*view.seats, *view.gone) and done + 1 == hour
        ]
        if markers and per_hour == 1 and hour <= view.progress[view.seats[0]] + 1:
            markers.append(leds[0])
        if markers:
            leds[-1] = markers[int(now / SLOW) % len(markers)]
        ring += leds
    return ring


def _own_ring(view: TableView, seat: int, per_hour: int) -> list[Colour]:
    if not view.seats or seat in view.seats:
        hours = [_colour_of(view, hour) for hour in _HOURS]
    else:
        plays = seat < len(view.progress) and seat not in view.gone
        done = view.progress[seat] if plays else 0
        hours = [
            dimmed(_seat_colour(view, seat), _OTHERS) if hour <= done else BLACK for hour in _HOURS
        ]
    return [colour for colour in hours for _ in range(per_hour)]


def led_at(strip: Strip, ring: int, step: int) -> int:
    """The place in the chain of the LED that is `step` LEDs clockwise of 12 o'clock."""
    return ring * strip.ring + (strip.twelve + (step if strip.clockwise else -step)) % strip.ring


def paint(view: TableView, strip: Strip, now: float) -> list[Colour]:
    """A colour for each LED of the chain. An hour's LEDs end at its place on the dial."""
    chain, per_hour = [BLACK] * strip.count, strip.ring // 12
    for ring in range(strip.rings):
        shared = strip.rings == 1
        colours = _shared_ring(view, per_hour, now) if shared else _own_ring(view, ring, per_hour)
        for step, colour in enumerate(colours, 1):
            chain[led_at(strip, ring, step)] = colour
    for tile in range(1, strip.tiles + 1):
        if tile in (view.lit if view.lights_are_tiles else view.tiles):
            chain[strip.ring * strip.rings + tile - 1] = _own_colour(view)
    return chain
