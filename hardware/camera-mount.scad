// Carries the Pi on top and the camera underneath, on the 1/4"-20 screw of an overhead arm.
// All lengths are in millimetres. Both parts print flat, with no supports.

part = "plate"; // [plate, spacer]

/* [Plate] */
thickness = 4;
// Added to each hole and pocket. Raise it if your printer runs tight.
clearance = 0.3;

/* [Pi] */
// The Pi 4 and 5 have the same holes, for M2.5.
pi_holes = [58, 49];
pi_screw = 2.5;
pi_lift = 5;

/* [Camera] */
// So have Camera Modules 2 and 3, for M2.
camera_holes = [21, 12.5];
camera_screw = 2;
// From the middle of the Pi to the middle of the camera's holes.
camera_reach = 78;
// Clears the ribbon's connector, on the back of the camera.
spacer_height = 5;
ribbon_width = 17;

/* [Arm] */
arm_screw = 6.35;
nut_across_flats = 11.11;
nut_thickness = 5.6;
// What the screw passes through before it meets the nut.
over_nut = 2;
// Behind the middle of the Pi, far enough for the arm's head to clear it.
arm_reach = 56;

/* [Hidden] */
$fs = 0.5;
$fa = 7.5;

assert(camera_reach >= 70, "The ribbon's slot needs a camera_reach of 70 or more.");

module at_corners(size) {
    for (x = [-1, 1], y = [-1, 1]) translate([x * size.x / 2, y * size.y / 2]) children();
}

module at_camera() translate([0, -camera_reach]) children();
module at_arm() translate([0, arm_reach]) children();
module hole(screw) circle(d = screw + clearance);
module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);

module plate_outline() {
    hull() {
        rounded(pi_holes + [12, 12], 5);
        at_arm() circle(d = 30);
    }
    hull() {
        rounded([44, pi_holes.y], 5);
        at_camera() rounded(camera_holes + [11, 12], 4);
    }
}

module plate() difference() {
    union() {
        linear_extrude(thickness) plate_outline();
        linear_extrude(thickness + pi_lift) at_corners(pi_holes) circle(d = 6);
        at_arm() cylinder(d = 26, h = nut_thickness + over_nut);
    }
    translate([0, 0, -1]) {
        linear_extrude(thickness + pi_lift + nut_thickness) {
            at_corners(pi_holes) hole(pi_screw);
            at_arm() hole(arm_screw);
            at_camera() at_corners(camera_holes) hole(camera_screw);
            at_camera() translate([0, 28]) rounded([ribbon_width + 3, 5], 2);
            // Air for the Pi, and a slot each side for a cable tie.
            rounded(pi_holes - [20, 18], 5);
            for (x = [-1, 1]) translate([x * 19, arm_reach - 19]) rounded([3, 6], 1);
        }
        // The nut goes in from below, so that the plate hangs on it.
        at_arm() cylinder(d = (nut_across_flats + clearance) / cos(30), h = nut_thickness + 1, $fn = 6);
    }
}

// Four posts on a thin web, which lies against the plate.
module spacer() difference() {
    union() {
        linear_extrude(0.8) rounded(camera_holes + [4, 4], 2);
        linear_extrude(spacer_height) at_corners(camera_holes) circle(d = 4);
    }
    translate([0, 0, -1]) linear_extrude(spacer_height + 2) at_corners(camera_holes) hole(camera_screw);
}

// For assembly.scad.
function pi_seat() = [0, 0, thickness + pi_lift];
function camera_seat() = [0, -camera_reach, -spacer_height];
function arm_seat() = [0, arm_reach, nut_thickness + over_nut];

if (part == "plate") plate();
if (part == "spacer") spacer();
