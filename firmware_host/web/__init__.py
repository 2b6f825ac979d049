"""Private. The pages and the HTTP interface: views go out, commands come in."""
