"""Plays seeded rounds at tables of true size, by snaps and by a propped phone.

python -m tests.benchmarks.tables                  # 500 rounds each way
python -m tests.benchmarks.tables --by snaps --seed 17

A card reaches its person if it needs no correction. A round is dealt wrongly if anyone is given,
as sure, a card that is not theirs. One or two of the six have no card in about half of the rounds.
"""

import multiprocessing
import sys
import time
from functools import cache, partial
from random import Random

import click
import numpy as np

from firmware_host.store import Database
from firmware_host.table import Table
from tests.evenings.true_tables import ByPhone, BySnaps
from vision import Recogniser

WAYS = {"snaps": BySnaps, "phone": ByPhone}
ROUNDS_A_TABLE = 5
LEAST_RIGHT = 0.99


def play(seed, *, way, cuts, stopwatch):
    with Database() as database:
        table = Table(database, _recogniser(), dice=Random(seed))
        evening = WAYS[way](table, seed, stopwatch=stopwatch)
        evening.by_hand = not cuts
        return evening.view, [evening.play_round() for _ in range(ROUNDS_A_TABLE)]


_recogniser = cache(Recogniser)


def report(way, rounds):
    """Prints the figures, and says whether they meet their targets."""
    right, cards = (sum(getattr(each, name) for each in rounds) for name in ("right", "cards"))
    wrong = sum(bool(each.wrong) for each in rounds)
    times = [each.seconds for each in rounds if each.seconds is not None]
    median, slow = np.percentile(times or [np.nan], (50, 95))
    what = "a photo is answered" if way == "snaps" else "the last card counts"
    click.echo(
        f"By {way}: {right} of {cards} cards ({right / cards:.1%}) reached their person; "
        f"{wrong} of {len(rounds)} rounds were dealt wrongly; "
        f"{what} in {median:.2f} s (95th percentile {slow:.2f})"
    )
    return right >= LEAST_RIGHT * cards and not wrong


@click.command(help=__doc__)
@click.option("--by", "ways", type=click.Choice([*WAYS]), multiple=True, default=[*WAYS])
@click.option("--rounds", "total", default=500, show_default=True)
@click.option("--first-seed", default=0, show_default=True, help="Each table takes the next.")
@click.option("--seed", type=int, help="Play only this table.")
@click.option("--cuts", is_flag=True, help="Draw no dealer's hand: quicker, but with no times.")
@click.option("--cpu-time", is_flag=True, help="Time the processing by the CPU, on a busy machine.")
@click.option("--jobs", default=1, show_default=True, help="Tables to play at once.")
def main(ways, total, first_seed, seed, cuts, cpu_time, jobs):
    stopwatch = time.process_time if cpu_time else time.perf_counter
    tables = range(first_seed, first_seed + max(total // ROUNDS_A_TABLE, 1))
    passed = True
    for way in ways:
        rounds = []
        with multiprocessing.get_context("spawn").Pool(jobs) as pool:
            playing = partial(play, way=way, cuts=cuts, stopwatch=stopwatch)
            for view, played in pool.imap(playing, tables if seed is None else [seed]):
                rounds += played
                for number, each in enumerate(played, 1):
                    if each.wrong or each.right < each.cards:
                        click.echo(
                            f"--seed {view.seed} ({view.table[0]} mm, from the {view.stands_at}, "
                            f"{view.steepest:.0f}°), round {number}: {each}"
                        )
        passed &= report(way, rounds)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
