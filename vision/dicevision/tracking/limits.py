"""The thresholds of the tracks and the referee.

Times are in seconds, and lengths in sides of a die. Each comment says what goes wrong if the
value is too low; too high, and the table is slower or says less.
"""

# When a die rests
REST = 0.09  # s with a steady pose; less, and a die that pauses as it rolls is counted
UNNOTICED = 0.06  # s of that rest that may pass before an uncovered die is first seen
STEADY = 0.045  # sides that it may seem to move meanwhile; the reader's own error is a third of it
SWAYING_REST = 0.4  # s within SAME_PLACE, which will do if the camera's sway cannot be measured
STEADY_TURN = 0.13  # radians that it may seem to turn while it rests

# When a die is one that was seen before
SAME_PLACE = 0.15  # sides; less, and a die that a hand only covered is a new one
SAME_TURN = 0.25  # radians, likewise
SLID_TURN = 0.085  # radians that a die may turn as it is slid out of sight, with no question
TURNED_IN_PLACE = 0.3  # sides within which a die with a new face was turned where it lay
SAME_SPOT = 0.5  # sides within which two sightings cannot be of two dice
GLIMPSE = 0.35  # s out of sight, too few for a die to be picked up and thrown
MERGE = 0.14  # s of sightings, before a die rests, that its face is taken from
JOSTLE = 1.2  # s for which a die that no hand has touched may slide or tumble
TIP = 1.7  # sides that a die gets by tipping over
SLIDE = 4.0  # sides that a die gets, with its face kept, by a bump or between two glimpses
GAP_REACH = 1.0  # sides from a hidden die within which an unread thing is only the gap it left
BARE = 0.55  # the share of its place, and of its surroundings, that is tray when a die is gone
GONE_AFTER = 0.12  # s of bare tray where it lay; less, and one bad frame takes a die away

SOLID = 0.3  # the most of its place that may look like the tray, for a thing to be an unread die
KNOWN_DICE = 2  # faces that must have been seen, to know the colours of this table's dice
OTHER_TINT = 0.45  # the logarithm of a ratio of two colours, from which a one is a toy

# When a die is in a hand
LIFTED = 1.12  # times the usual size; on a palm it is about 1.25
TRAY_ROUND = 0.35  # the share of its surroundings that must be tray, with a hand near
TRAY_ALL_ROUND = 0.6  # the same, for a die that is larger than usual
ROLL_TO_REST = 0.5  # s from the last free movement at a die's place to its rest

# How long the referee waits
DOUBT_WAIT = 0.19  # s for a doubt to clear; players reach for the dice after half a second
UNREAD_WAIT = 1.0  # s for a die that cannot be read, or for a soft picture to sharpen
ROLLING_WAIT = 0.5  # s for something that still rolls when the throw is complete: a third die?
SPIN_WAIT = 4.0  # s for something that still rolls or spins when the throw is not complete
JOIN_WAIT = 1.5  # s for another die, where fewer would do
TOO_FEW_WAIT = 1.3  # s until it says that dice are missing from a throw
LONE_DIE_WAIT = 3.0  # the same after one die alone, since children throw them one by one
TUMBLE = 0.09  # s of rolling that show dice were thrown, even if none comes to rest
REMARK = 1.5  # s for which it goes on saying so, once the dice are picked up
ALL_HIDDEN = 0.25  # s for which every die must be out of sight to have been hidden together
EDGE = 0.45  # sides from a die's centre to the picture's edge, below which it is cut off
PART = 0.15  # sides by which a face at the edge may be smaller than usual, and still be whole

# When the camera is at fault
WARM_UP = 0.09  # s of first frames that are not trusted; webcams begin with cut-off ones
CLEAR_FOR = 2.0  # s since the picture was soft or got clearer, before any roll is trusted
GAP = 1.0  # s with no usable frame, after which the dice in the tray are no throw
POOR_PICTURE = 5.0  # s for which a picture is shaky, blurred or dark before that is said
