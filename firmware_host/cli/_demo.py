"""`cardmat demo`: the whole service, with a drawn table for its camera."""

import click


@click.command("demo")
@click.option(
    "--rules", metavar="NAME|FILE", help="Stay in one system.  [default: dnd, then chaos-2]"
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="0.0.0.0 lets phones join. The demo asks for no PIN.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, metavar="N")
def command(rules: str | None, host: str, port: int) -> None:
    """Play a fight with no hardware.

    Drawn cards pass through the real recogniser. Nothing is saved.
    """
    from firmware_host.service import run_demo

    run_demo(rules, host, port, click.echo)
