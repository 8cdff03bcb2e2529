"""Play two packs over many tables, and count the rulings that change."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from tablejudge import progress
from tablejudge.geometry import compiling
from tablejudge.processes import usable_cores, worker_pool
from tablejudge.study.play_movement import play_movement, record
from tablejudge.study.play_sight import play_sight
from tablejudge.study.samples import RandomSamples, Rivals, Sample
from tablejudge.study.simplest import Position, simplest_positions
from tablejudge.study.tally import Findings, Tally
from tablejudge.study.verdicts import group_of

Samples = RandomSamples | Sequence[Sample]
#: What to send a worker: a recipe for random tables or its share of the user's, and their numbers.
_Chunk = tuple[Samples | dict[int, Sample], range]

#: Tables to a chunk: about a second's work.
_SIGHT_CHUNK, _MOVEMENT_CHUNK = 50, 2
#: Enough for each worker that one slow chunk leaves none idle.
_CHUNKS_AHEAD = 16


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
    workers = min(jobs if jobs > 0 else usable_cores(), (len(starts) - 1) // 2)
    chunks = (_chunk(samples, start, size) for start in starts)
    with closing(_play_all(rivals, chunks, workers)) as parts:
        for _, part in zip(progress.in_steps(starts), parts, strict=True):
            tally.add(part)
    commonest = sorted(tally.leads, key=lambda change: (-tally.sums["change", change].part, change))
    leads = {change: tally.leads[change] for change in commonest}
    positions = simplest_positions(leads, lambda number: samples[number].tables)
    seed = samples.seed if isinstance(samples, RandomSamples) else None
    return Comparison(rivals, seed, tally, positions)


def _play_all(
    rivals: Rivals, chunks: Iterator[_Chunk], workers: int
) -> Generator[Tally, None, None]:
    """Each chunk's tally, in order."""
    # The first chunk is played here, so that workers find the kernels compiled if that pays.
    for chunk in islice(chunks, 1 if workers > 1 else None):
        yield _play(rivals, *chunk)
    if workers > 1:
        with worker_pool(workers, _prepare_worker) as pool:
            ahead: deque[Future[Tally]] = deque()
            for chunk in chunks:
                ahead.append(pool.schedule(_play, (rivals, *chunk)))
                if len(ahead) > _CHUNKS_AHEAD * workers:
                    yield ahead.popleft().result()
            yield from (part.result() for part in ahead)


def _prepare_worker() -> None:
    compiling.set_mode("cached")


def _chunk(samples: Samples, start: int, size: int) -> _Chunk:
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
