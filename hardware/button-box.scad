// The box for Next, Undo and Step in, with the status LED and the buzzer.
// All lengths are in millimetres. The shell prints on its face, and neither part needs supports.

part = "shell"; // [shell, base]

/* [Box] */
size = [132, 66, 42];
// Snap-in buttons grip a panel of 2 to 3 mm.
wall = 2.4;
corner = 8;
// Added to each hole. Raise it if your printer runs tight.
clearance = 0.3;

/* [Parts] */
next_button = 30;
side_button = 24;
button_pitch = 40;
led = 5;
buzzer = 12;
cable = 6;
// M3 screws cut their own thread in the shell.
screw = 3;

/* [Hidden] */
$fs = 0.5;
$fa = 7.5;
lettering_depth = 0.6;

assert(button_pitch >= (next_button + side_button) / 2 + 6, "The buttons' rims would touch.");
assert(size.x >= 2 * button_pitch + side_button + 2 * corner, "The box is too narrow.");

// Name, place and diameter.
function buttons() = [
    ["UNDO", [-button_pitch, 3], side_button],
    ["NEXT", [0, 3], next_button],
    ["STEP IN", [button_pitch, 3], side_button],
];
function led_place() = [-button_pitch / 2 - 3, size.y / 2 - 11];
function buzzer_place() = [button_pitch / 2 + 3, size.y / 2 - 11];
function box_size() = size;

module outline(inset = 0) {
    offset(corner - inset) square([size.x, size.y] - 2 * [corner, corner], center = true);
}

module at_screws() {
    for (x = [-1, 1], y = [-1, 1]) translate([x * (size.x / 2 - 6), y * (size.y / 2 - 6)]) children();
}

module lettering() for (button = buttons()) {
    translate([button[1].x, -size.y / 2 + 10])
        text(button[0], 5, "Liberation Sans:style=Bold", halign = "center", valign = "center");
}

module face_holes() {
    for (button = buttons()) translate(button[1]) circle(d = button[2] + clearance);
    translate(led_place()) circle(d = led + clearance);
    translate(buzzer_place()) for (angle = [0:60:300]) rotate(angle) translate([3, 0]) circle(d = 1.6);
}

// As it stands on the table.
module shell() difference() {
    union() {
        linear_extrude(size.z) {
            difference() { outline(); outline(wall); }
            at_screws() circle(d = 8);
        }
        translate([0, 0, size.z - wall]) linear_extrude(wall) outline();
        translate([0, 0, size.z - wall - 4]) linear_extrude(5) translate(buzzer_place())
            difference() { circle(d = buzzer + 3); circle(d = buzzer + clearance); }
    }
    translate([0, 0, size.z - wall - 0.01]) linear_extrude(wall + 1) face_holes();
    translate([0, 0, size.z - lettering_depth]) linear_extrude(1) lettering();
    translate([0, 0, -1]) linear_extrude(14) at_screws() circle(d = screw - 0.4);
    // Open at the bottom, so that a cable with its plugs on can be laid in.
    translate([0, size.y / 2, 0]) rotate([90, 0, 0]) linear_extrude(4 * wall, center = true)
        hull() for (y = [0, cable / 2]) translate([0, y]) circle(d = cable);
}

module base() difference() {
    linear_extrude(wall) outline();
    // Countersunk, to spare the table.
    at_screws() translate([0, 0, -0.01]) {
        cylinder(d = screw + clearance, h = wall + 1);
        cylinder(d1 = 2 * screw + clearance, d2 = screw, h = screw / 2 + clearance);
    }
}

if (part == "shell") translate([0, 0, size.z]) rotate([180, 0, 0]) shell();
if (part == "base") base();
