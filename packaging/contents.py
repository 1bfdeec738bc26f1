"""What goes into the frozen program: what PyInstaller cannot see that we need, and what we can do without."""

import ast
import re
import sys
from importlib.util import find_spec
from pathlib import Path, PurePath

from common import files_in
from release import APPLICATION

# These load parts of themselves by name. Of litellm's proxy server, only what its client imports is taken.
_TAKEN_WHOLE = (
    *("litellm", "openai", "tiktoken_ext", "feedparser", "defusedxml"),
    *("psycopg", "psycopg_binary", "chardet", "dateparser"),
)
_NOT_SEARCHED = ("litellm.proxy.",)
_WITH_DATA = ("litellm", "trafilatura", "chardet")
_WITH_METADATA = ("litellm", "openai", "trafilatura", "httpx", "httpx2", "tiktoken", "tokenizers")
_NOT_DATA = re.compile(r"\.(py[cid]?|so|md|typed)$|^litellm/proxy/.+/|/grafana_dashboards/")

# Under the LGPL, so they stay files of their own, which can be replaced.
KEPT_AS_FILES = {"PySide6": "py", "shiboken6": "py", "psycopg": "pyc", "psycopg_binary": "py"}

_EXCLUDED = [
    *("PyInstaller", "hatchling", "pip", "pkg_resources", "pytest", "setuptools", "_distutils_hack"),
    *("curses", "_curses", "tkinter", "_tkinter", "nis", "crypt", "pydoc_data", "numpy.distutils"),
    "readline",  # under the GPL
    "hf_xet",  # downloads models, which we never do
    *(f"scipy.{part}" for part in ("cluster", "fft", "integrate", "interpolate", "io", "ndimage", "optimize")),
    *(f"scipy.{part}" for part in ("signal", "spatial", "stats")),
]

_UNUSED = re.compile(
    # Qt's hook brings every plugin, with the libraries behind them. The virtual keyboard is under the GPL.
    r"(^|/)(lib)?Qt6?(Qml|Quick|Pdf|VirtualKeyboard|EglF[sS])|/opengl32sw\.dll$|^PySide6/(Qt/)?translations/"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|/plugins/.+/(lib)?q(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|pdf|tga|tiff|wbmp|tvirtualkeyboardplugin)\."
    # Descriptions of several hundred AWS services. Models on Bedrock or SageMaker need only these.
    r"|^boto(core|3)/data/(?!(bedrock[^/]*|sagemaker-runtime|signin|sso|sso-oidc|sts)/)[^/]+/"
    r"|\.dist-info/(RECORD|direct_url\.json|sboms/)"
)

# On Linux every other system library is the system's to provide, and to keep patched: OpenSSL above all.
# These are the ones that some desktops lack or name otherwise, which someone without root could not mend.
_SYSTEM_LIBRARIES_BUNDLED = re.compile(r"lib(python3|bz2|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util)\.)")


def hidden_imports() -> list[str]:
    """Pickled calls are imported by name, so every module of our own is listed."""
    own = [name for package in _own_packages() for name in _modules_in(package)]
    taken = [name for library in _TAKEN_WHOLE for name in _modules_in(_folder_of(library))]
    return [*own, *(name for name in taken if not name.startswith(_NOT_SEARCHED))]


def excluded_modules() -> list[str]:
    return [*_EXCLUDED, *_unusable_proxy_modules()]


def data_files() -> list[tuple[str, str]]:
    """Each file with the folder that it goes to."""
    from PyInstaller.utils.hooks import copy_metadata

    # Alembic reads migrations as source files.
    own = [file for file in files_in(APPLICATION) if file.suffix not in (".py", ".pyc") or "migrations" in file.parts]
    found = [(file, file.relative_to(APPLICATION)) for file in own if "__pycache__" not in file.parts]
    for folder in map(_folder_of, _WITH_DATA):
        placed = ((file, file.relative_to(folder.parent)) for file in files_in(folder))
        found += [(file, place) for file, place in placed if not _NOT_DATA.search(place.as_posix())]
    metadata = [entry for library in _WITH_METADATA for entry in copy_metadata(library)]
    return [*((str(file), str(place.parent)) for file, place in found), *metadata]


def is_wanted(place: str, source: str, kind: str) -> bool:
    """Of one entry in PyInstaller's tables of binaries and data."""
    if _UNUSED.search(PurePath(place).as_posix()):
        return False
    if sys.platform != "linux":
        return True
    if kind == "SYMLINK":
        # A wheel's libraries find each other where they lie. Through a link, Qt would lose sight of its plugins.
        return False
    is_from_the_system = kind == "BINARY" and "/" not in place and not Path(source).is_relative_to(sys.prefix)
    return not is_from_the_system or bool(_SYSTEM_LIBRARIES_BUNDLED.match(place))


def _unusable_proxy_modules() -> set[str]:
    """Most of litellm's proxy server cannot be imported without libraries that we do not have, such as FastAPI."""
    litellm = _folder_of("litellm")
    # Not packages: excluding one would exclude all that is in it.
    sources = [file for file in litellm.glob("proxy/**/*.py") if file.name != "__init__.py"]
    needs = {".".join(f.relative_to(litellm.parent).with_suffix("").parts): _imported_outright(f) for f in sources}
    everything = {name for needed in needs.values() for name in needed}
    broken = {name for name in everything if not find_spec(name.partition(".")[0])}
    while more := {name for name, needed in needs.items() if name not in broken and needed & broken}:
        broken |= more
    return broken & needs.keys()


def _imported_outright(source: Path) -> set[str]:
    """Neither in a function nor under a condition."""
    statements = ast.parse(source.read_bytes()).body
    return {
        *(alias.name for node in statements if isinstance(node, ast.Import) for alias in node.names),
        *(node.module for node in statements if isinstance(node, ast.ImportFrom) and node.module and not node.level),
    }


def _own_packages() -> list[Path]:
    return sorted(marker.parent for marker in APPLICATION.glob("*/__init__.py"))


def _folder_of(library: str) -> Path:
    found = find_spec(library)
    assert found, f"{library} is not in the lock"
    return Path(next(iter(found.submodule_search_locations or ())))


def _modules_in(package: Path) -> list[str]:
    """By their files: importing them to find out, as PyInstaller would, takes minutes and runs their code."""
    sources = (file for file in files_in(package) if file.suffix in (".py", ".so", ".pyd"))
    paths = ((*file.parent.relative_to(package.parent).parts, file.name.partition(".")[0]) for file in sources)
    importable = (parts for parts in paths if all(map(str.isidentifier, parts)) and parts[-1] != "__main__")
    return [".".join(parts).removesuffix(".__init__") for parts in importable]
