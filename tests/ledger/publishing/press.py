"""A workspace and its site, with short ways to change the one and to read the other."""

import json
from datetime import timedelta

from lxml import html

from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.publish import publish
from ledger.publishing.verify import verify
from tests.core.builders import NOW, SOURCES, write


class Press:
    def __init__(self, root, out):
        self.root, self.out = root, out

    def publish(self, *boards, days=0, out=None):
        return publish(BoardWorkspace(self.root), boards or None, NOW + timedelta(days=days), out or self.out)

    def problems(self, *named):
        return "\n".join(problem for each in verify(BoardWorkspace(self.root), named) for problem in each.problems)

    def write(self, name, content):
        write(self.root, name, content)

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def set_source(self, source_id, **fields):
        sources = [each | fields if each["id"] == source_id else each for each in SOURCES]
        self.write("rights/sources.json", {"sources": sources})

    def page(self, name):
        return html.fromstring((self.out / name).read_bytes())

    def text(self, name):
        return " ".join(self.page(name).text_content().split())

    def json(self, name):
        return json.loads((self.out / name).read_bytes())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".local" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
