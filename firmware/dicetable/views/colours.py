"""The colours of the seats."""

Colour = tuple[float, float, float]  # red, green and blue from 0 to 1, as a screen shows them

BLACK: Colour = (0.0, 0.0, 0.0)
WHITE: Colour = (1.0, 1.0, 1.0)
# Okabe and Ito's palette for colour-blind eyes, with white for its black. The first seats get
# the colours that lie furthest apart.
SEATS: tuple[Colour, ...] = (
    (0.9, 0.62, 0.0),  # orange
    (0.0, 0.45, 0.7),  # blue
    (0.0, 0.62, 0.45),  # bluish green
    (0.8, 0.47, 0.65),  # reddish purple
    (0.94, 0.89, 0.26),  # yellow
    (0.34, 0.71, 0.91),  # sky blue
    (0.84, 0.37, 0.0),  # vermilion
    WHITE,
)


def dimmed(colour: Colour, share: float) -> Colour:
    return colour[0] * share, colour[1] * share, colour[2] * share
