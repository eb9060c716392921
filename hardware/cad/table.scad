// Set `part` to one of the names below, or `step` from 1 to 5 for the table as it is put together.
include <dimensions.scad>
use <arm.scad>
use <clock.scad>
use <flap.scad>
use <tray.scad>

part = "table";
step = 5;
number = 1;  // on the flap

module clock() translate([clock_x, view_depth + clock_radius + 12, 0]) clock_face();
module rails() for (tile = [1 : flaps_per_rail : tiles]) at_tile(tile) rail();
module servos() for (tile = [1 : tiles]) at_tile(tile) servo();

module table() {
    left = clock_x - clock_radius - 15;
    front = -tray / 2 - flange - 50;
    color("burlywood") translate([left, front, -board - 0.1]) cube([tiles * pitch / 2 + 15 - left, post_y + 45 - front, board]);
    color("seagreen") translate([-tray / 2, -tray / 2, 0]) cube([tray, tray, 0.5]);
    color("sienna") tray_walls();
    if (step >= 2) { color("white") clock(); color("black") translate([clock_x, view_depth + clock_radius + 12, 7.3]) linear_extrude(0.5) numerals(); }
    if (step >= 3) { color("sienna") rails(); color("royalblue") servos(); }
    if (step >= 4) for (tile = [1 : tiles]) color("ivory") at_tile(tile) swung(tile == 3 || tile == 5 ? 0 : 90) flap(tile);
    if (step >= 5) { color("sienna") arm(); color("wheat") battens(); color("white") light(); }
}

// To print, each lying as it should on the bed.
if (part == "tray-corner") tray_corner();
if (part == "arm-foot") arm_foot();
if (part == "arm-elbow") rotate([0, 90, 0]) arm_elbow();
if (part == "camera-head") camera_head();
if (part == "diffuser") diffuser();
if (part == "rail") rail();
if (part == "flap") rotate([-90, 0, 0]) flap(number);
if (part == "clock-face") rotate([180, 0, 0]) clock_face();

// To check, each in its place.
if (part == "placed-flap") at_tile(2) flap(8);
if (part == "surroundings") { rails(); servos(); tray_walls(); arm(); }
if (part == "placed-clock") clock();
if (part == "placed-light") light();
if (part == "dimensions") echo(tray = tray, camera_height = camera_height, pitch = pitch, axle = axle, rail_y = rail_y, swing = swing);

// To look at.
if (part == "table") table();
if (part == "mechanism") { color("sienna") rail(); for (n = [0 : 2]) translate([n * pitch, 0, 0]) { color("royalblue") servo(); if (n > 0) color("ivory") swung(n == 1 ? 0 : 90) flap(n + 1); } }
