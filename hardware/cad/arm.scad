// The camera arm: two square battens, and the printed joints that keep them rigid.
include <dimensions.scad>

socket = batten + fit + 2 * thick;
grip = 50;       // how much of a batten a joint holds
lens_drop = 16;  // from the boom's underside to the lens
boom_z = camera_height + lens_drop + batten / 2;
boom_start = 45;  // from the lens

module bore(length) {
    translate([-(batten + fit) / 2, -(batten + fit) / 2, 0]) cube([batten + fit, batten + fit, length]);
    translate([0, 0, grip / 2]) rotate([0, 90, 0]) cylinder(d = screw, h = 2 * socket, center = true);
}

module sleeve(length) translate([-socket / 2, -socket / 2, 0]) cube([socket, socket, length]);

module arm_foot() {
    difference() {
        union() {
            translate([-45, -35, 0]) cube([90, 70, 5]);
            hull() { sleeve(grip + 5); translate([-22, -30, 0]) cube([44, 60, 5]); }
        }
        translate([0, 0, 5]) bore(grip + 1);
        for (x = [-35, 35], y = [-25, 25]) translate([x, y, -1]) cylinder(d = screw, h = 7);
    }
}

// The origin is where the battens' axes cross. The post leaves along -z, and the boom along -y.
module arm_elbow() {
    reach = socket / 2 + grip;
    difference() {
        hull() for (turn = [90, 180]) rotate([turn, 0, 0]) translate([0, 0, -socket / 2]) sleeve(reach + socket / 2);
        for (turn = [90, 180]) rotate([turn, 0, 0]) translate([0, 0, socket / 2]) bore(grip + 1);
    }
}

// The origin is on the boom's axis, above the lens. The camera's board goes under the plate.
module camera_head() {
    difference() {
        union() {
            translate([0, boom_start - thick, 0]) rotate([-90, 0, 0]) sleeve(grip + thick);
            hull() {
                translate([0, boom_start - thick, 0]) rotate([-90, 0, 0]) sleeve(1);
                translate([-socket / 2, 20, -socket / 2]) cube([socket, 1, thick]);
            }
            translate([-16, -18, -socket / 2]) cube([32, 18 + boom_start, thick]);
        }
        translate([0, boom_start, 0]) rotate([-90, 0, 0]) bore(grip + 1);
        // A Pi camera's holes are 21 by 12.5 mm apart, and its lens lies between one pair.
        for (x = [-10.5, 10.5], y = [0, -12.5]) translate([x, y, -socket]) cylinder(d = 2.3, h = socket);
    }
}

// A box that lies across the boom, with an LED strip glued under a card lid. Print it in white:
// the light leaves through its thin floor.
module diffuser() {
    difference() {
        translate([-85, -20, 0]) cube([170, 40, 26]);
        for (side = [-1, 1]) scale([side, 1, 1]) translate([batten / 2 + 2, -18.4, 0.8]) cube([83.4 - batten / 2 - 2, 36.8, 30]);
        translate([-batten / 2 - 3, -18.4, thick]) cube([batten + 6, 36.8, 30]);
        for (y = [-10, 10]) translate([0, y, -1]) cylinder(d = screw, h = 10);
    }
}

module arm() {
    translate([0, post_y, 0]) arm_foot();
    translate([0, post_y, boom_z]) arm_elbow();
    translate([0, 0, boom_z]) camera_head();
}

module battens() {
    translate([-batten / 2, post_y - batten / 2, 5]) cube([batten, batten, boom_z - socket / 2 - 5]);
    translate([-batten / 2, boom_start, boom_z - batten / 2]) cube([batten, post_y - socket / 2 - boom_start, batten]);
}

module light() translate([0, boom_start + grip + 25, boom_z + batten / 2]) diffuser();
