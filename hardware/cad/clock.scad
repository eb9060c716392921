include <dimensions.scad>

module hours(radius) for (hour = [1 : 12]) translate(radius * [sin(30 * hour), cos(30 * hour)]) { $hour = hour; children(); }

module numerals() hours(ring_outer / 2 + 10) text(str($hour), size = 9, font = font, halign = "center", valign = "center");

// The ring goes into the groove from behind, and shines through the thin face. Print it in white.
module clock_face() {
    difference() {
        cylinder(r = clock_radius, h = 8, $fn = 96);
        translate([0, 0, -1]) difference() {
            cylinder(d = ring_outer + 2 * fit, h = 8.2, $fn = 96);
            cylinder(d = ring_inner - 2 * fit, h = 9, $fn = 96);
        }
        translate([0, 0, 7.2]) linear_extrude(1) numerals();
        rotate(15) translate([-3, ring_inner / 2, -1]) cube([6, clock_radius, 4]);  // for the cable
        for (x = [-12, 12]) translate([x, 0, -1]) cylinder(d = screw, h = 10);
    }
}
