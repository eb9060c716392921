"""Pictures of dice, for the simulator and for training. Not a public interface.

The table is the plane z = 0, with z pointing up. Lengths are in sides of an ordinary die.
Colours are BGR from 0 to 1, as a screen shows them. Every `draw_` function paints in place.
"""
