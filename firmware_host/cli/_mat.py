"""`cardmat mat`: writes the mat's PDF."""

import re
from pathlib import Path

import click

from firmware_host.wording import ENGLISH, languages

MM_PER_CM = 10


@click.command("mat")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="mat.pdf",
    show_default=True,
    help="The PDF to write.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="Tile it for a home printer. Without this it is one piece, for a print shop.",
)
@click.option("--markers", is_flag=True, help="Only the four markers, for a mat of your own.")
@click.option("--zones", default="5x2", show_default=True, help="Columns x rows.")
@click.option("--size", metavar="WxH", help="In centimetres.  [default: 60x35]")
@click.option("--pale", is_flag=True, help="Use less ink. Cards stand out best on the dark mat.")
@click.option(
    "--language",
    type=click.Choice(list(languages()), case_sensitive=False),
    default=ENGLISH,
    show_default=True,
    help="Of the words on it.",
)
def command(
    output: Path,
    paper: str | None,
    markers: bool,
    zones: str,
    size: str | None,
    pale: bool,
    language: str,
) -> None:
    """Write the mat as a true-to-scale PDF."""
    from firmware_host import printing
    from firmware_host.mat import Zones
    from vision.calibration import STANDARD, Layout

    if markers and size:
        raise click.ClickException("The markers suit a mat of any size. Leave out --size.")
    grid = Zones.parse(zones)
    layout = Layout(*_millimetres(size)) if size else STANDARD
    inks = printing.PALE if pale else printing.DARK
    sheet = printing.PAPERS[paper or "a4"]
    if markers:
        pdf = printing.loose_markers(grid.columns, grid.rows, inks, sheet, language)
    elif paper:
        pdf = printing.tiled(layout, grid.columns, grid.rows, inks, sheet, language)
    else:
        pdf = printing.one_piece(layout, grid.columns, grid.rows, inks, language)
    try:
        output.write_bytes(pdf)
    except OSError as error:
        raise click.ClickException(
            f"Cannot write {output}: {error.strerror}. Try another --output."
        ) from error
    click.echo(f"Wrote {click.format_filename(output)}. Print it at actual size, on matte stock.")
    if grid != Zones():
        click.echo(f"Set the table's zones to {grid} as well.")


def _millimetres(size: str) -> tuple[float, float]:
    sides = re.fullmatch(r"(\d+(?:\.\d+)?) ?[x×] ?(\d+(?:\.\d+)?) ?(?:cm)?", size.lower())
    if not sides:
        raise click.ClickException(
            f"{size!r} is not a size. Give width x height in centimetres, as in 60x35."
        )
    return float(sides[1]) * MM_PER_CM, float(sides[2]) * MM_PER_CM
