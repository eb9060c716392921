// Paper templates for the cardboard table, each for an A4 sheet printed at 100%.
include <dimensions.scad>
use <clock.scad>

sheet = "clock";

module label(words, size = 4) text(words, size = size, font = font, halign = "center", valign = "center");
module outline() difference() { offset(0.25) children(); offset(-0.25) children(); }
module hole(diameter) outline() circle(d = diameter);
module fold(length) for (x = [-length / 2 : 6 : length / 2 - 3]) translate([x, 0]) square([3, 0.4]);

module clock_sheet() {
    translate([0, 45]) {
        outline() circle(r = 70, $fn = 96);
        hours(60) text(str($hour), size = 10, font = font, halign = "center", valign = "center");
        hours(45) hole(5);
        translate([0, 6]) label("Holes take 5 mm LEDs.", 3.5);
        translate([0, -6]) label("An LED ring sits in the middle.", 3.5);
    }
    for (tile = [0 : 11]) translate([(tile % 6 - 2.5) * 30, -55 - floor(tile / 6) * 42]) {
        outline() square([28, 40], center = true);
        translate([0, 6]) label(str(tile + 1), 13);
        translate([0, -12]) hole(5);
    }
}

module tray_sheet() {
    translate([-50, 0]) rotate(90) {
        outline() square([tray, wall + 20], center = true);
        translate([0, 20 - (wall + 20) / 2]) fold(tray);
        translate([0, 10]) label(str("Tray wall, ", tray, " mm. Cut four, and fold the foot outwards."));
    }
    translate([40, 70]) {
        outline() square([80, 90], center = true);
        for (x = [-10.5, 10.5], y = [0, -12.5]) translate([x, y]) hole(2.3);
        translate([0, 30]) label("Camera plate");
        translate([0, 18]) label("Lens between the upper holes", 3.5);
    }
    translate([40, -50]) {
        outline() { translate([-25, -4]) square([37, 38]); translate([11, -35]) square([14, 69]); }
        translate([11, 15]) rotate(90) fold(36);
        translate([18, -28]) hole(2.4);
        translate([0, 50]) label("Flap: fold the arm square,");
        translate([0, 42]) label("and glue it to the horn.");
    }
}

if (sheet == "clock") clock_sheet(); else tray_sheet();
translate([0, -130]) { square([100, 0.6], center = true); translate([0, -5]) label("This line is 100 mm long.", 3.5); }
