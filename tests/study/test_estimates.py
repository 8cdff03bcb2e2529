import math
import statistics
from random import Random

import pytest

from tablejudge.study.tally import Sums


def sums(pairs):
    return sum((Sums.of_table(*pair) for pair in pairs), Sums())


def test_equal_tables_give_the_textbook_interval_for_a_mean():
    parts = [3, -1, 4, 1, 5, 9, 2, 6, 5, 3, 5]
    margin = 2.228 * statistics.stdev(parts) / math.sqrt(11) / 20  # Student's t, from a table.
    mean = statistics.mean(parts) / 20
    estimate = sums((part, 20) for part in parts).ratio()
    assert estimate == pytest.approx((mean, mean - margin, mean + margin), rel=1e-3)


def test_the_interval_covers_the_truth_when_whole_tables_change_together():
    random, covered = Random(1), 0
    for _ in range(300):
        tables = [(100 * (random.random() < 0.2), 100) for _ in range(60)]
        _, low, high = sums(tables).share()
        covered += low <= 0.2 <= high
    assert 0.92 <= covered / 300 <= 0.99


def test_no_change_seen_is_not_proof_of_none():
    value, low, high = sums([(0, 500)] * 100).share()
    assert (value, low) == (0, 0)
    assert 0.03 < high < 0.04  # About three in a hundred tables, not in fifty thousand rulings.


def test_a_balance_stays_within_all_or_nothing():
    assert sums([(-1, 1), (0, 1)]).balance() == (-0.5, -1, 1)


def test_one_table_gives_no_interval():
    assert sums([(1, 4)]).share() == (0.25, None, None)
