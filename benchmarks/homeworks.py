"""Measures the judge of recorded homework on programs whose slips and faults are known.

Run it from the top of the checkout: python -m benchmarks.homeworks --help
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import click

from grader.languages import prepare
from tests import homeworks
from tests.homeworks import EDITS, Label

COMBINED_TARGET = 0.95


def grade(edits):
    with homeworks.built(edits) as program:
        return homeworks.charged_with(homeworks.judge_of(edits[0].homework).judge(program, 0))


def is_only_wording(label):
    return label._replace(slips=0) == Label()


def report(title, programs, charges):
    """Print the inexact gradings and the counts. Returns whether every target is met."""
    labels = [homeworks.label_of(edits) for edits in programs]
    graded = list(zip(labels, charges, strict=True))
    for edits, (label, charge) in zip(programs, graded, strict=True):
        if label != charge:
            click.echo(f"  {edits[0]}{''.join(f'+{edit.name}' for edit in edits[1:])}")
            click.echo(f"    labelled {label}\n    charged  {charge}")
    exact = sum(label == charge for label, charge in graded)
    same_checks = sum(label.checks == charge.checks for label, charge in graded)
    slips_failing = sum(is_only_wording(label) and bool(charge.checks) for label, charge in graded)
    missed = sum(not label.checks <= charge.checks for label, charge in graded)
    click.echo(
        f"{title}: {exact} of {len(graded)} exact, {same_checks} fail just the labelled checks; "
        f"slips alone fail a check in {slips_failing}, a wrong answer passes its check in {missed}"
    )
    combined = len(programs[0]) > 1
    return (
        not slips_failing
        and not missed
        and (not combined or exact >= COMBINED_TARGET * len(graded))
    )


@click.command()
@click.option("--combinations", default=120, show_default=True, help="For each part of the corpus.")
@click.option("--seed", default=1, show_default=True, help="Draws the combinations.")
def main(combinations, seed):
    """Grade the corpus, and exit 1 if a target is missed."""
    prepare(homeworks.environment_of(EDITS[0].homework), batch=True)
    met = []
    with ProcessPoolExecutor() as pool:
        for part, is_unseen in (("first part", False), ("unseen part", True)):
            edits = [edit for edit in EDITS if edit.is_unseen == is_unseen]
            sets = {
                "single edits": [(edit,) for edit in edits],
                "combinations": homeworks.combinations(edits, combinations, seed),
            }
            for name, programs in sets.items():
                met.append(report(f"{part}, {name}", programs, list(pool.map(grade, programs))))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
