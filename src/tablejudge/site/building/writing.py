"""Put the site in its folder, in place of an earlier site and of nothing else."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tablejudge.errors import BadInput
from tablejudge.site.building import Files
from tablejudge.site.building.archives import write_folder
from tablejudge.site.building.layout import MARK, site_files

_OURS = re.compile(
    r"[0-9a-f]{16}|licences|index\.html|tablejudge\.js|sw\.js|manifest\.webmanifest"
    r"|icon-(192|512|maskable)\.png|apple-touch-icon\.png"
)
#: Hidden files, such as .git, and the file that gives GitHub Pages a domain, stay as they are.
_SPARED = re.compile(r"\..*|CNAME")
_DRAFT = ".tablejudge-draft-"


def build_site(folder: Path) -> Files:
    """Write the site, and return what it holds."""
    _earlier_site(folder)  # A wrong folder is refused before the long wait.
    files = site_files()
    write_site(folder, files)
    return files


def write_site(folder: Path, files: Files) -> None:
    earlier = _earlier_site(folder)
    made = [place for place in (folder, *folder.parents) if not place.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for abandoned in folder.glob(f"{_DRAFT}*"):
            shutil.rmtree(abandoned)
        with TemporaryDirectory(prefix=_DRAFT, dir=folder) as draft:
            write_folder(Path(draft, "new"), files)
            # In the order of `files`, so that on a live host nothing is named before it is there.
            names = list(dict.fromkeys(path.partition("/")[0] for path in files))
            for name in names:
                if (folder / name).is_dir():
                    (folder / name).rename(Path(draft, name))
                Path(draft, "new", name).replace(folder / name)
            for name in earlier.difference(names):
                (folder / name).rename(Path(draft, name))
    except OSError as error:
        raise _unwritable(folder, error) from None
    finally:
        for place in made:
            with suppress(OSError):  # It is empty only after a failure.
                place.rmdir()


def _earlier_site(folder: Path) -> set[str]:
    """The names in the folder that a build may replace. Any other is an error."""
    try:
        names = {path.name for path in folder.iterdir() if not _SPARED.fullmatch(path.name)}
        is_site = "sw.js" in names and (folder / "sw.js").read_bytes().startswith(MARK.encode())
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise _unwritable(folder, error) from None
    others = sorted(name for name in names if not (is_site and _OURS.fullmatch(name)))
    if others:
        mend = "Move that away, or name a new or empty folder."
        message = f"{folder}: this holds {others[0]!r}, which is not part of a site. {mend}"
        raise BadInput("bad-file", message)
    return names


def _unwritable(folder: Path, error: OSError) -> BadInput:
    why = str(error.strerror or error).lower()
    return BadInput("bad-file", f"{folder}: cannot be written ({why}). Choose another folder.")
