"""The buzzer's tunes. A piezo is loud from about 1 to 4 kHz, so every note lies there."""

Tune = tuple[tuple[float | None, float], ...]  # hertz, or None for a rest, and seconds

_LOW_E, _LOW_G, _LOW_A = 1319.0, 1568.0, 1760.0
_C, _D, _E, _G, _HIGH_C = 2093.0, 2349.0, 2637.0, 3136.0, 4186.0

HIT: Tune = ((_C, 0.09), (_E, 0.09), (_G, 0.18))
MISS: Tune = ((_LOW_G, 0.12),)
COUNTED: Tune = ((_E, 0.1),)
TURN_OVER: Tune = ((_D, 0.2), (1976.0, 0.2), (_LOW_G, 0.4))
TAKEN_BACK: Tune = ((_G, 0.07), (_C, 0.07), (None, 0.3))
STEP: Tune = ((3951.0, 0.03), (None, 0.08))
REFUSED: Tune = ((_LOW_E, 0.15), (None, 0.05), (_LOW_E, 0.2))
HELP: Tune = ((_LOW_A, 0.15), (2489.0, 0.15)) * 3
VICTORY: Tune = (*HIT, (_HIGH_C, 0.3), (_G, 0.15), (_HIGH_C, 0.6))
CHIME: Tune = ((_G, 0.15), (_E, 0.15), (_HIGH_C, 0.35))
FAULT: Tune = ((1480.0, 0.35), (None, 0.25))
HINT: Tune = ((_E, 0.06), (_G, 0.06), (_HIGH_C, 0.12))
RATTLE: Tune = ((_LOW_A, 0.015), (None, 0.06), (_LOW_G, 0.015), (None, 0.11))
SEAT_TONE = 3520.0


def seat(index: int) -> Tune:
    """One beep for the first seat, two for the second, and so on."""
    return ((SEAT_TONE, 0.08), (None, 0.12)) * (index + 1)


def padded(tune: Tune, seconds: float) -> Tune:
    return (*tune, (None, max(0, seconds - sum(length for _, length in tune))))


def tone_at(tune: Tune, age: float) -> float | None:
    for tone, length in tune:
        if age < length:
            return tone
        age -= length
    return None
