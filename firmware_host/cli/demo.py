"""`cardmat demo`: the whole service, with a drawn table for its camera."""

import click


@click.command("demo")
@click.option("--rules", metavar="NAME", help="Stay in one system.  [default: dnd, then chaos-2]")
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
    from firmware_host.cli._service import open_table, serve
    from firmware_host.demo import Show
    from firmware_host.files.settings import Settings
    from firmware_host.store import Database
    from firmware_host.web.server import listen

    def greet(address: str) -> None:
        click.echo(f"Watch the fight:  {address}\nTake over as GM:  {address}/gm\nCtrl-C stops it.")

    settings = Settings().overridden(camera={"source": "none"})
    with listen(host, port) as listener, Database() as database:
        table = open_table(database)
        show = Show(table, rules)
        serve(table, settings, listener, gate=None, ready=greet, feed=show.run, demo=show)
