// Every dimension, in millimetres. The tray's centre is the origin, and the players sit towards -y.

tray = 250;           // inside, 200 to 300
camera_height = 368;  // from the felt to the lens; see camera.md
tiles = 9;            // 9 or 12

fit = 0.4;    // play between parts that slide together
thick = 3;    // plates and walls
screw = 3.6;  // holes for 3.5 mm wood screws
wall = 35;    // the tray's height
flange = 12;
batten = 20;  // the square wood of the camera arm
board = 9;

ring_outer = 66;  // a WS2812 ring of 24; measure yours
ring_inner = 52;

// An SG90 lying on its side: its shaft along x, and the top of its case at x = 0.
servo_body = [23, 22.8, 12.2];
servo_nose = 5.9;   // from the shaft to the near end of the case
servo_ears = 32.4;  // end to end
servo_ear_x = -7;
servo_screws = 27.8;
servo_shaft = 7;    // from the case to the outside of the horn

pitch = 42;  // from one flap to the next
flaps_per_rail = 3;
axle = 24;   // the shafts' height
flap_reach = 62;
swing = [-8, 105];  // degrees; 0 is closed, 90 open, and the rest allows for the horn's teeth

// At the height in camera.md, any camera sees this far towards the back. Whatever moves or
// shines stands beyond it.
view_depth = 1.1 * tray / 2;
rail_y = view_depth + flap_reach + 12;
post_y = rail_y + 70;
clock_radius = ring_outer / 2 + 20;
clock_x = -(tiles * pitch / 2 + clock_radius + 12);

font = "Liberation Sans:style=Bold";
$fn = 32;
