import pytest

import tablejudge
from tablejudge.examples import example_files


@pytest.mark.parametrize("name", example_files())
def test_an_example_is_titled_tidy_and_says_what_to_try(name):
    table = tablejudge.example(name)
    assert table.title
    assert table.warnings == ()
    header = example_files()[name].read_text(encoding="utf-8").partition("\ntitle:")[0]
    assert "#   tablejudge " in header
    assert f" {name}.yaml " in header


@pytest.mark.parametrize(
    ("name", "shot", "verdict", "old", "new", "edited_verdict"),
    [
        ("example-a", ("monolith", "boomboat", "right"), "partial", "315]", "290]", "full"),
        ("example-b", ("monolith", "boomboat", "right"), "full", "290]", "315]", "partial"),
        ("example-c", ("monolith", "boomboat", "right"), "partial", "372.5]", "360]", "full"),
        ("example-d", ("boomboat", "monolith", "left"), "partial", "h: 50", "h: 75", "full"),
    ],
)
def test_the_articles_verdicts_hold_and_each_suggested_edit_changes_them(
    tmp_path, name, shot, verdict, old, new, edited_verdict
):
    model, target, position = shot
    edited = tmp_path / "edited.yaml"
    edited.write_text(example_files()[name].read_text(encoding="utf-8").replace(old, new))
    verdicts = [
        tablejudge.sight(table, model, target, position=position).visibility
        for table in (tablejudge.example(name), tablejudge.load(edited))
    ]
    assert verdicts == [verdict, edited_verdict]


def test_only_the_scouts_start_the_land_battle_out_of_coherency():
    assert tablejudge.phase(tablejudge.example("netepic-battle"), []).incoherent_units == ("scout",)
