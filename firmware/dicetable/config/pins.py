"""The two numbers of a pin: its GPIO number in a config, and its place on the Pi's header."""

# The place of GPIO0, GPIO1 and so on.
_PLACES = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


def header_pin(gpio: int) -> int:
    return _PLACES[gpio]


def both_numbers(gpio: int) -> str:
    """Such as "7 (GPIO4)", to follow the word "pin". Either alone can be taken for the other."""
    return f"{header_pin(gpio)} (GPIO{gpio})"
