"""Choose the modules of Python's standard library that the site's code can import.

Pyodide would compile the library's source at every start. Compiled, the whole library is nearly
twice the download, so the site takes only the closure of its own imports.
"""

from itertools import accumulate

from tablejudge.site.archives import Files, chosen

#: C code and JavaScript import these, or Python does by a name that it works out as it runs.
_UNSEEN = (
    *("_pyodide/*", "pyodide/*", "_pylong.*", "_strptime.*", "_sysconfigdata*", "_sitebuiltins.*"),
    *("encodings/utf_*", "encodings/*unicode_escape.*", "encodings/ascii.*", "encodings/latin_1.*"),
    *("encodings/cp437.*", "encodings/cp1252.*", "encodings/mac_roman.*"),
)

#: Others import these only to debug, to reach a network, to start a process or a command line, to
#: read formats that the site never meets, or in place of C code that Pyodide has.
_NEVER_CALLED = (
    *("pdb.*", "pydoc.*", "doctest.*", "unittest/*", "_pyrepl/*", "argparse.*", "optparse.*"),
    *("http/cookiejar.*", "ftplib.*", "multiprocessing/*", "concurrent/futures/process.*"),
    *("tracemalloc.*", "rlcompleter.*", "getopt.*", "py_compile.*"),
    *("tarfile.*", "plistlib.*", "_pydatetime.*"),
)


def needed(library: Files, users: Files) -> Files:
    """Pick the `.pyc` files that `users` can import, directly or not, even inside a function."""
    library = chosen(library, leave=_NEVER_CALLED)
    paths = {_module(path): path for path in chosen(library, ["*.pyc"])}
    waiting = [_module(path) for path in chosen(library, _UNSEEN) if path.endswith(".pyc")]
    waiting += b" ".join(chosen(users, ["*.imports"]).values()).decode().split()
    kept: Files = {}
    while waiting:
        # Importing a module also imports each package that holds it.
        for name in accumulate(waiting.pop().split("."), "{}.{}".format):
            if (path := paths.get(name)) and path not in kept:
                kept[path] = library[path]
                waiting += library[path.removesuffix("pyc") + "imports"].decode().split()
    return kept


def _module(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
