include <dimensions.scad>

// A quarter of the tray's wall. Print four.
module tray_corner() {
    leg = tray / 2;
    difference() {
        union() {
            translate([-thick, -thick, 0]) cube([leg + thick, leg + thick, wall]);
            translate([-flange, -flange, 0]) cube([leg + flange, leg + flange, thick]);
        }
        translate([0, 0, -1]) cube([leg + 1, leg + 1, wall + 2]);
        for (along = [15, leg - 12], place = [[along, -7.5], [-7.5, along]])
            translate([place.x, place.y, -1]) cylinder(d = screw, h = thick + 2);
    }
}

module tray_walls() {
    for (turn = [0 : 90 : 270]) rotate(turn) translate([-tray / 2, -tray / 2, 0]) tray_corner();
}
