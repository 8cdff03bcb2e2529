"""Damage a sound file at random, as bytes or value by value."""

import copy
import re

SCRAPS = [
    *(bytes([letter]) for letter in b"[]{}:,-&*!|>'\"#%?\t\n\r ;.0\x00\xff"),
    *(b"<<: ", b"&a ", b"*a", b"---\n", b"%YAML 9.9\n", b"!!set ", b"? ", b"1e999", b".nan", b"~"),
    *(b'"\\ud800"', b'"\\U99999999"', b"\xef\xbb\xbf", b"\xc2\x85", b"9" * 5000, b"\xe2\x80\xa8"),
]
ODD_VALUES = [
    *(None, True, 0, -1, 0.5, 1e-300, 1e300, 10**400, float("nan"), "", " ", "x", "\0", "\ud800"),
    *(
        "1/0",
        "5x",
        "x5",
        "1x1x1",
        "²",
        "٣",
        "a" * 300,
        [],
        {},
        [[]],
        [None],
        [1, 2],
        {"a": 1},
        {1: 2},
    ),
]


def damaged_bytes(content, random):
    parts = re.split(rb"(\W)", content)
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(parts))
        parts[place : place + random.choice((0, 1, 1, 5))] = [
            random.choice(random.choice((SCRAPS, parts)))
        ]
    return b"".join(parts)


def damaged_data(data, random):
    data = copy.deepcopy(data)
    places, groups = [], [data]
    for group in groups:
        for key in list(group) if isinstance(group, dict) else range(len(group)):
            places.append((group, key))
            if isinstance(group[key], dict | list):
                groups.append(group[key])
    group, key = random.choice(places)
    if random.random() < 0.1:
        del group[key]
    else:
        group[key] = copy.deepcopy(random.choice(ODD_VALUES))
    return data
