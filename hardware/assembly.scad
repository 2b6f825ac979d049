// The pictures in README.md. Bought parts are only sketched, and nothing here is for printing.

use <button-box.scad>
use <camera-mount.scad>
use <led-shade.scad>

view = "table"; // [table, mount, box, shade]

/* [Hidden] */
$fn = 32;
printed = "#e08a2e";
steel = "#9aa0a6";
dark = "#33363b";
lens_height = 580;

module block(size, at = [0, 0, 0]) translate(at + [0, 0, size.z / 2]) cube(size, center = true);

module lead(points, d) for (i = [1:len(points) - 1]) {
    hull() for (point = [points[i - 1], points[i]]) translate(point) sphere(d = d, $fn = 16);
}

// Its holes are off centre, away from the USB sockets.
module pi() {
    color("#1f8a4c") block([85, 56, 1.6], [10, 0, 0]);
    color(dark) block([51, 5, 9], [0, 24.5, 1.6]);
    color(steel) {
        for (y = [-18, 1, 19]) block([19, 14, 15], [45, y, 1.6]);
        block([16, 16, 3], [-2, 0, 1.6]);
    }
}

module camera() mirror([0, 0, 1]) {
    color("#1f8a4c") block([25, 24, 1.2], [0, 3, 0]);
    color(dark) translate([0, 6, 1.2]) { block([11, 11, 5]); cylinder(d = 7, h = 8); }
}

module mount(apart = 0) {
    color(printed) render() plate();
    translate(pi_seat() + [0, 0, apart]) pi();
    color(printed) translate([0, camera_seat().y, -apart * 0.7]) mirror([0, 0, 1]) render() spacer();
    translate(camera_seat() - [0, 0, 1.3 * apart]) camera();
    color(steel) {
        translate([0, arm_seat().y, -2.2 * apart]) linear_extrude(5.6)
            difference() { circle(d = 12.8, $fn = 6); circle(d = 6); }
        translate(arm_seat() + [0, 0, apart - 7]) cylinder(d = 6.3, h = 8);
    }
    color(dark) translate(arm_seat() + [0, 0, apart]) { cylinder(d = 28, h = 6); cylinder(d = 14, h = 26); }
}

module box(apart = 0) {
    top = box_size().z;
    color(printed) render() shell();
    color(dark) translate([0, 0, top - 0.5]) linear_extrude(0.3) lettering();
    color(printed) translate([0, 0, -2.4 - 1.3 * apart]) base();
    for (button = buttons()) translate([button[1].x, button[1].y, top + 1.3 * apart]) {
        color(dark) { cylinder(d = button[2] + 3, h = 2); translate([0, 0, -16]) cylinder(d = button[2] - 1, h = 16); }
        color(button[0] == "NEXT" ? "#2f9e5b" : "#f2f2f2") cylinder(d = button[2] - 5, h = 6);
    }
    color("#5fd35f") translate([led_place().x, led_place().y, top]) sphere(d = 5);
}

// The strip sticks to the back wall, and shines outwards.
module lit_shade() {
    color(dark) render() shade();
    color("white") block([shade_length(), 0.6, 10], [0, -2, 2.6]);
    color("#ffd23f") for (i = [-3:3]) block([5, 2, 5], [i * 1000 / 60, -3, 5]);
}

module mat() {
    color("#16302a") block([600, 350, 2]);
    color("#2b5a4d") for (x = [-2:2], y = [67, -45]) block([110, 106, 2.4], [x * 116, y, 0]);
    for (x = [-273, 273], y = [-148, 148]) {
        color("white") block([46, 46, 2.4], [x, y, 0]);
        color("black") block([32, 32, 2.8], [x, y, 0]);
    }
    color("white") for (card = [[-232, 67, 5], [-116, 67, -4], [0, 67, 2], [116, -45, -7]])
        translate([card.x, card.y]) rotate(card.z) block([63.5, 88.9, 3.2]);
}

module table() {
    head = [0, 0, lens_height] - camera_seat();
    elbow = [0, 270, head.z + 35];
    color("#c9a77c") block([940, 620, 20], [40, 0, -20]);
    mat();
    for (turn = [0, 180], i = [-1.5:1.5]) rotate(turn) translate([i * shade_length(), -205, 0]) lit_shade();
    translate(head) mount();
    color(dark) {
        lead([[0, 270, 0], elbow, [0, head.y + arm_seat().y, elbow.z]], 18);
        block([60, 70, 14], [0, 275, 0]);
        lead([[400, -127, 3], [400, 275, 3], [20, 275, 3]], 6);
        block([103, 8, 78], [0, 256, 510]);
    }
    color("#f4f4ee") block([85, 8, 64], [0, 255, 517]);
    translate([400, -160, 2.4]) box();
    // What a Camera Module 3 takes in.
    color("#3b82f6") for (x = [-377, 377], y = [-217, 217])
        lead([[0, 0, lens_height], [x, y, 1], [-x, y, 1], [-x, -y, 1]], 2);
}

if (view == "table") table();
if (view == "mount") mount(apart = 24);
if (view == "box") box(apart = 24);
if (view == "shade") { lit_shade(); color("#16302a") block([125, 40, 2], [0, 50, 0]); }
