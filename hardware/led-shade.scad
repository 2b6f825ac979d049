// A roofed channel that shows the LED strip to the players and hides it from the camera.
// Eight of these cover a metre. All lengths are in millimetres. It prints on its back.

part = "shade"; // [shade]

length = 125;
strip_width = 10;
// How far the roof and the floor stand out from the strip.
depth = 14;
wall = 1.6;

// As it lies on the table, open towards -y.
module shade() translate([-length / 2, -depth - wall, 0]) difference() {
    cube([length, depth + wall, strip_width + 2 + 2 * wall]);
    translate([-1, -1, wall]) cube([length + 2, depth + 1, strip_width + 2]);
}

function shade_length() = length;

if (part == "shade") rotate([-90, 0, 0]) shade();
