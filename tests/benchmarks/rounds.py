"""Plays simulated rounds through the real recogniser, mat, rules, store and web application.

python -m tests.benchmarks.rounds                # 1,000 rounds
python -m tests.benchmarks.rounds --told         # with no pictures: the mat and the rules alone
python -m tests.benchmarks.rounds --seed 17      # one fight, with all that happened in it
"""

import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from functools import cache, partial
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from firmware_host.store import Database
from firmware_host.table import Table
from firmware_host.web import create_app
from tests.evenings.group import play_fight
from tests.evenings.told import ToldSimulator, tell
from vision import Recogniser
from vision.scenes import Simulator

ROUNDS_A_FIGHT = 5
REPORT_EVERY = 50
LEAST_WITHOUT_A_TAP = 0.99
LONGEST_DELAY_S = 0.35


def play(seed, rounds, recogniser, stopwatch=time.perf_counter, told=False):
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder)) as database:
        table = Table(database, recogniser, dice=Random(seed))
        phone = create_app(table, display_png=bytes, auth=None)[0].test_client()
        return play_fight(
            tell(table) if told else table,
            seed,
            rounds,
            simulator=ToldSimulator if told else Simulator,
            read_state=lambda: phone.get("/api/state").json,
            stopwatch=stopwatch,
        )


def report(rounds):
    """Prints the figures, and says whether they meet their targets."""
    wrong, false, missed = (
        sum(kind in each.faults for each in rounds)
        for kind in ("wrong order", "false round", "missed round")
    )
    untouched = sum(not each.faults for each in rounds)
    delays = [each.delay for each in rounds if each.delay is not None]
    median, slow, slowest = np.percentile(delays or [np.nan], (50, 95, 100))
    click.echo(f"Rounds played                   {len(rounds)}")
    click.echo(f"Wrong orders shown as complete  {wrong}")
    click.echo(f"Rounds started falsely          {false}")
    click.echo(f"Rounds missed                   {missed}")
    click.echo(f"Rounds with no tap              {untouched} ({untouched / len(rounds):.1%})")
    click.echo(
        f"Last card still to /api/state   {slow:.2f} s at the 95th percentile "
        f"(median {median:.2f}, longest {slowest:.2f}, of {len(delays)} deals)"
    )
    habits = Counter(habit for each in rounds for habit in each.habits)
    click.echo("With " + ", ".join(f"{habit} {times}" for habit, times in sorted(habits.items())))
    enough = untouched >= LEAST_WITHOUT_A_TAP * len(rounds)
    return not (wrong or false or missed) and enough and slow <= LONGEST_DELAY_S


def play_in_worker(seed, *, stopwatch, told):
    """A fight's rounds and its diary."""
    judge = play(seed, ROUNDS_A_FIGHT, _workers_recogniser(), stopwatch, told)
    return judge.rounds, judge.diary


@cache
def _workers_recogniser():
    cv2.setNumThreads(1)
    return Recogniser()


def tell_of_faults(rounds, save):
    for each in rounds:
        for kind, what in each.faults.items():
            click.echo(f"--seed {each.seed} ({each.rules}), round {each.number}: {kind}: {what}")
        if each.faults and save:
            save.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(save / f"seed-{each.seed}-round-{each.number}.png"), each.picture)
        each.picture = None


@click.command(help=__doc__)
@click.option("--rounds", "total", default=1000, show_default=True)
@click.option("--first-seed", default=0, show_default=True, help="Each fight takes the next.")
@click.option("--seed", type=int, help="Play only this fight, and print its diary.")
@click.option("--save", type=click.Path(path_type=Path), help="A folder for each fault's frame.")
@click.option("--cpu-time", is_flag=True, help="Time the processing by the CPU, on a busy machine.")
@click.option("--told", is_flag=True, help="Tell the mat what lies there, in place of pictures.")
@click.option("--jobs", default=1, show_default=True, help="Fights to play at once.")
def main(total, first_seed, seed, save, cpu_time, told, jobs):
    stopwatch = time.process_time if cpu_time else time.perf_counter
    seeds = range(first_seed, first_seed + total) if seed is None else [seed]
    rounds = []
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        for fight, diary in pool.imap(
            partial(play_in_worker, stopwatch=stopwatch, told=told), seeds
        ):
            if seed is not None:
                click.echo("\n".join(diary))
            tell_of_faults(fight, save)
            rounds += fight
            if len(rounds) >= total:
                break
            if len(rounds) % REPORT_EVERY < len(fight):
                report(rounds)
    sys.exit(0 if report(rounds) else 1)


if __name__ == "__main__":
    main()
