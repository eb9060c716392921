"""The buzzer's tunes."""

Tune = tuple[tuple[float | None, float], ...]  # hertz, or None for a rest, and seconds

_C, _E, _G, _HIGH_C = 523.0, 659.0, 784.0, 1047.0

HIT: Tune = ((_C, 0.09), (_E, 0.09), (_G, 0.18))
MISS: Tune = ((262.0, 0.12),)
COUNTED: Tune = ((_E, 0.1),)
TURN_OVER: Tune = ((392.0, 0.2), (330.0, 0.2), (262.0, 0.4))
TAKEN_BACK: Tune = ((_G, 0.07), (_C, 0.07), (None, 0.3))
STEP: Tune = ((1319.0, 0.03), (None, 0.08))
REFUSED: Tune = ((147.0, 0.15), (None, 0.05), (147.0, 0.2))
HELP: Tune = ((440.0, 0.15), (622.0, 0.15)) * 3
VICTORY: Tune = (*HIT, (_HIGH_C, 0.3), (_G, 0.15), (_HIGH_C, 0.6))
CHIME: Tune = ((_G, 0.15), (_E, 0.15), (_HIGH_C, 0.35))
FAULT: Tune = ((196.0, 0.35), (None, 0.25))
HINT: Tune = ((_HIGH_C, 0.06), (1319.0, 0.06), (1568.0, 0.12))
RATTLE: Tune = ((330.0, 0.015), (None, 0.06), (294.0, 0.015), (None, 0.11))
SEAT_TONE = 880.0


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
