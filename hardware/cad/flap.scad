// A servo, its flap and its rail. The origin is on the shaft, at the top of the servo's case.
include <dimensions.scad>

hub = 7;
paddle = [pitch - 6, 38];
servo_middle = servo_body.y / 2 - servo_nose;

// A stand-in for the bought part, to check against.
module servo() {
    translate([-servo_body.x, -servo_nose, -servo_body.z / 2]) cube(servo_body);
    translate([servo_ear_x, servo_middle - servo_ears / 2, -servo_body.z / 2]) cube([2.5, servo_ears, servo_body.z]);
    translate([-1, 0, 0]) rotate([0, 90, 0]) cylinder(r = servo_nose - 0.1, h = 5);
}

// Standing open, with its number towards the players. The horn lies in the slot.
module flap(number) {
    left = servo_shaft + 2 - paddle.x;
    difference() {
        union() {
            translate([servo_shaft - 1.5, 0, 0]) hull() {
                rotate([0, 90, 0]) cylinder(r = hub, h = 3.5);
                translate([0, hub - thick, flap_reach - paddle.y]) cube([3.5, thick, 14]);
            }
            translate([left, hub - thick, flap_reach - paddle.y]) cube([paddle.x, thick, paddle.y]);
        }
        translate([servo_shaft - 2, 0, 0]) rotate([0, 90, 0]) {
            hull() { cylinder(d = 7.4, h = 2); translate([-14, 0, 0]) cylinder(d = 4.4, h = 2); }
            cylinder(d = 2.4, h = 10);
        }
        translate([left + paddle.x / 2 - 1, hub - thick + 1, flap_reach - paddle.y / 2 + 1]) rotate([90, 0, 0])
            linear_extrude(2) text(str(number), size = number > 9 ? 17 : 24, font = font, halign = "center", valign = "center");
    }
}

// Each servo drops into a slot. Its neighbours leave no room for a screwdriver, so two bits of
// filament pin its ears.
module rail() {
    left = servo_shaft + 2 - pitch;
    difference() {
        translate([left, -14, -axle]) cube([flaps_per_rail * pitch, 48, thick]);
        for (x = [left + 8, left + flaps_per_rail * pitch - 8]) translate([x, 29, -axle - 1]) cylinder(d = screw, h = 5);
    }
    for (place = [0 : flaps_per_rail - 1]) translate([place * pitch, 0, 0]) difference() {
        translate([servo_ear_x - 5.05, servo_middle - 18, -axle + 1]) cube([5, 36, axle + 8]);
        translate([-20, -servo_nose - fit / 2, -(servo_body.z + fit) / 2]) cube([20, servo_body.y + fit, 30]);
        for (side = [-1, 1]) translate([-20, servo_middle + side * servo_screws / 2, 0]) rotate([0, 90, 0]) cylinder(d = 2, h = 20);
    }
}

module at_tile(number) translate([(number - 1 - tiles / 2) * pitch + pitch - servo_shaft - 2, rail_y, axle]) children();

module swung(angle) rotate([90 - angle, 0, 0]) children();
