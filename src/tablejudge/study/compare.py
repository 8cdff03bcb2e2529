"""Play two packs over many tables, and count the rulings that change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from joblib import Parallel, delayed, effective_n_jobs

from tablejudge import progress
from tablejudge.study.play_movement import play_movement, record
from tablejudge.study.play_sight import play_sight
from tablejudge.study.samples import RandomSamples, Rivals, Sample
from tablejudge.study.simplest import Position, simplest_positions
from tablejudge.study.tally import Findings, Tally
from tablejudge.study.verdicts import group_of

Samples = RandomSamples | Sequence[Sample]

#: Tables to a chunk: about a second's work.
_SIGHT_CHUNK, _MOVEMENT_CHUNK = 50, 2


@dataclass(frozen=True)
class Comparison:
    rivals: Rivals
    #: None over the user's own tables.
    seed: int | None
    tally: Tally
    positions: list[Position]


def compare(rivals: Rivals, samples: Samples, jobs: int = -1) -> Comparison:
    """The same samples give the same result, whatever the number of `jobs` (-1: every core)."""
    size = _MOVEMENT_CHUNK if rivals.move else _SIGHT_CHUNK
    tally, starts = Tally(), range(0, len(samples), size)
    workers = max(1, min(effective_n_jobs(jobs), (len(starts) - 1) // 2))

    def parts() -> Iterator[Tally]:
        # The first chunk is played here, so that workers find the kernels compiled if that pays.
        yield _play(rivals, *_chunk(samples, 0, size))
        chunks = (delayed(_play)(rivals, *_chunk(samples, start, size)) for start in starts[1:])
        yield from Parallel(n_jobs=workers, return_as="generator")(chunks)

    for _, part in zip(progress.in_steps(starts), parts(), strict=True):
        tally.add(part)
    commonest = sorted(tally.leads, key=lambda change: (-tally.sums["change", change].part, change))
    leads = {change: tally.leads[change] for change in commonest}
    positions = simplest_positions(leads, lambda number: samples[number].tables)
    seed = samples.seed if isinstance(samples, RandomSamples) else None
    return Comparison(rivals, seed, tally, positions)


def _chunk(samples: Samples, start: int, size: int) -> tuple[Samples | dict[int, Sample], range]:
    """What to send a worker: a recipe for random tables, or just its share of the user's."""
    numbers = range(start, min(start + size, len(samples)))
    if isinstance(samples, RandomSamples):
        return samples, numbers
    return {number: samples[number] for number in numbers}, numbers


def _play(rivals: Rivals, samples: Samples | dict[int, Sample], numbers: range) -> Tally:
    tally = Tally()
    for number in progress.in_steps(numbers):
        sample, findings = samples[number], Findings(number)
        first = sample.tables[0]
        if sample.question is not None:
            asker = sample.question.get("model")
            actor = group_of(first, first.model(asker)) if asker else "any"
            record(sample.tables, sample.question, actor, len(first.models), findings)
        else:
            if rivals.look:
                play_sight(sample.tables, findings)
            if rivals.move:
                play_movement(sample.tables, sample.movers, findings)
        tally.add_table(findings)
    return tally
