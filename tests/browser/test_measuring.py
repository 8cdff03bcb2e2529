"""Settling a dispute with a tape measure, by touch on a phone."""

import json

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    comes_to,
    drop_file,
    open_table,
    press,
    saved_model,
    saved_table,
    settle,
    tap_at,
    tap_piece,
    type_into,
    verdict,
)

SHIP = {"length": 100, "width": 40}
TABLE = {
    "rules": "armada",
    "size": [700, 500],
    "terrain": [{"id": "isle", "circle": {"at": [300, 420], "diameter": 90}}],
    "models": [
        {"id": "frigate", "side": "red", "base": SHIP, "at": [150, 250]},
        {"id": "sloop", "side": "blue", "base": SHIP, "at": [500, 250]},
    ],
}


def measure(page, table):
    open_table(page, table | {"question": {"ask": "status"}})
    press(page, "Measure")


def tape(page, text):
    settle(page)
    expect(page.get_by_role("img", name="The ruler's number", exact=True)).to_be_visible()
    tap_piece(page, "The ruler's number")
    expect(page.locator("input:focus")).to_be_visible()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


@pytest.mark.long
def test_a_gap_is_settled_by_tapes(phone, expected_errors):
    expected_errors.append("status of 422")
    measure(phone, TABLE)
    tap_at(phone, (150, 250), (500, 250))
    expect(verdict(phone)).to_have_text("310 mm")
    tape(phone, "10")
    press(phone, "10 in")
    expect(verdict(phone)).to_have_text("254 mm")
    expect(phone.locator("#notice")).to_contain_text("do not fix the place")
    assert saved_model(phone, "sloop")["at"] == approx([472, 250], abs=0.01)

    before = saved_table(phone)
    press(phone, "Dismiss")
    tape(phone, "900")
    expect(phone.get_by_text("No place on the table puts")).to_be_visible()
    assert saved_table(phone) == before

    press(phone, "Dismiss", "Reasons and controls")
    tap_at(phone, (178, 250), (300, 420))
    tape(phone, "30")
    comes_to(lambda: len(saved_table(phone)["tapes"]), 2)
    press(phone, "Dismiss", "Reasons and controls", "Cancel", "Measure", "Does it fit?")
    tap_piece(phone, "sloop", "frigate", "isle")
    expect(verdict(phone)).to_have_text("Does not fit")
    expect(phone.locator("#verdict")).to_contain_text("10 mm too narrow")

    press(phone, "How far is it?")
    tap_piece(phone, "frigate")
    press(phone, "Reasons and controls", "Drop the tape from frigate to isle")
    comes_to(lambda: len(saved_table(phone)["tapes"]), 1)


def test_within_a_typed_length(phone):
    measure(phone, TABLE)
    tap_at(phone, (150, 250), (500, 250))
    press(phone, "Reasons and controls")
    for length, mm, word in [
        ("309", "309", "Not within"),
        ("31 cm", "310", "Within"),
        ('10 1/2"', "266.7", "Not within"),
        ("350", "350", "Wholly within"),
        ('1½"', "38.1", "Not within"),
    ]:
        type_into(phone, "Is it within (mm)", length)
        expect(phone.get_by_label("Is it within (mm)")).to_have_value(mm)
        expect(verdict(phone)).to_have_text(word)


def test_a_passage_between_two_pieces_and_along_an_edge(phone):
    measure(phone, TABLE)
    press(phone, "Does it fit?")
    tap_at(phone, (500, 250), (150, 250), (300, 420))
    expect(verdict(phone)).to_have_text("Fits")
    tap_at(phone, (500, 250), (300, 420), (600, 500))
    expect(verdict(phone)).to_have_text("Does not fit")
    expect(phone.locator("#verdict")).to_contain_text("5 mm")


def test_a_case_opens_on_its_passage(phone):
    question = {"ask": "passage", "model": "sloop", "between": ["isle", None]}
    case = {
        "name": "a",
        "why": "So.",
        "table": TABLE,
        "question": question,
        "expect": {"spare": -5},
    }
    drop_file(phone, "case.json", json.dumps({"cases": [case]}).encode())
    expect(phone.get_by_text("case.json")).to_be_visible()
    expect(verdict(phone)).to_have_text("Does not fit")


def test_two_islands_are_measured_from_shore_to_shore(phone):
    rock = {"id": "rock", "circle": {"at": [560, 420], "diameter": 110}}
    measure(phone, TABLE | {"terrain": [*TABLE["terrain"], rock]})
    tap_at(phone, (300, 420), (560, 420))
    expect(verdict(phone)).to_have_text("160 mm")
