"""A workspace with some of every kind of work in it."""

from dataclasses import replace

from ledger.recommendations.review import decide, merges
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.sheet import open_sheet
from ledger.workspace.store.copying import tally
from ledger.workspace.workspace import Workspace
from tests.support.pages import proposed, round_up


def work_a_little(workspace):
    first, second, third = proposed(workspace, round_up(title="Naïve kettles 😀")).values()
    decide.accept(workspace, first, "Ada")
    edited = replace(open_sheet(workspace, 1, Filter()).items[1].fields, job="tea", reviewer="T. Example")
    decide.accept(workspace, second, "Ada", edited)
    decide.reject(workspace, third, "Ben", "advert")
    undo(workspace, "Ben")
    merges.merge(workspace, "product", "Aster Boil 2", "Aster Boil II", "Ada")  # an alias of a later name
    return third


def contents(root):
    with Workspace(root) as workspace, workspace.database.snapshot() as connection:
        return tally(connection)
