import pytest
from support.server import running_server

HOUSE_RULES = "extends: netepic\noptions: {zone_radius: 5 cm}\n"
CLUB_TABLE = """\
# Thursday's game.
rules: house.yaml
units: cm
size: [120, 90]
models:
  - {id: guard, side: blue, base: {diameter: 2}, at: [50, 50]}
  - {id: scout, side: red, base: {diameter: 2}, at: [50, 30]}
"""


@pytest.fixture(scope="session")
def club_folder(tmp_path_factory):
    """A table file and its pack file, which the server is started beside and on."""
    folder = tmp_path_factory.mktemp("club")
    (folder / "house.yaml").write_text(HOUSE_RULES)
    (folder / "table.yaml").write_text(CLUB_TABLE)
    (folder / "random.py").write_text("raise SystemExit('A worker ran a file of the club.')")
    return folder


@pytest.fixture(scope="session")
def club_server(club_folder):
    with running_server("table.yaml", "--time-limit", 60, cwd=club_folder) as server:
        yield server


@pytest.fixture(scope="session")
def client(club_server):
    return club_server.client
