"""Decisions, undo, merges and refreshes in any order, held against a simple model, on both databases."""

import copy
import itertools

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.review import decide, merges
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.listing import queue_json
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.recommendations.review.rows import withdraw_row
from ledger.workspace.manifest import create_workspace, set_second_check_share
from ledger.workspace.store import log
from ledger.workspace.store.copying import copy_contents
from ledger.workspace.store.database import Database
from ledger.workspace.workspace import Workspace
from tests.support.pages import KETTLES, add_saved, pages_to_check, proposed, queue, round_up, rows

PRODUCTS = list(KETTLES)
LAST = PRODUCTS[-1]
VIEWS = (Filter("Ada"), Filter("Ada", "parked"))
products = st.sampled_from(PRODUCTS)


class Desk(RuleBasedStateMachine):
    """The model: each product's state, which name it counts under, and a stack of earlier models for undo."""

    def __init__(self, workspace):
        super().__init__()
        self.workspace = workspace
        self.ids = {product: entry["id"] for product, entry in queue(workspace).items()}
        self.state = dict.fromkeys(PRODUCTS, "open")
        self.main = {product: product for product in PRODUCTS}
        self.earlier = []
        self.visits = itertools.count()
        self.readers = {wanted: QueueReader(workspace) for wanted in VIEWS}

    def attempt(self, allowed, action):
        if allowed:
            action()
            self.earlier.append(copy.deepcopy((self.state, self.main)))
        else:
            with pytest.raises(Refusal):
                action()
        return allowed

    def is_undecided(self, product):
        return self.state[product] in ("open", "parked")

    @rule(product=products)
    def accept(self, product):
        if self.attempt(self.is_undecided(product), lambda: decide.accept(self.workspace, self.ids[product], "Ada")):
            self.state[product] = "row"

    @rule(product=products)
    def reject(self, product):
        if self.attempt(
            self.is_undecided(product), lambda: decide.reject(self.workspace, self.ids[product], "Ada", "other")
        ):
            self.state[product] = "out"

    @rule(product=products)
    def park(self, product):
        if self.attempt(self.is_undecided(product), lambda: decide.park(self.workspace, self.ids[product], "Ada")):
            self.state[product] = {"open": "parked", "parked": "open"}[self.state[product]]

    @rule(product=products)
    def withdraw(self, product):
        row_id = rows(self.workspace).get(product, {"id": 0})["id"]
        if self.attempt(self.state[product] == "row", lambda: withdraw_row(self.workspace, row_id, "Ada")):
            self.state[product] = "out"

    @rule(product=products, into=products)
    def merge(self, product, into):
        joining, main = self.main[product], self.main[into]
        if self.attempt(joining != main, lambda: merges.merge(self.workspace, "product", product, into, "Ada")):
            self.main = {name: main if head == joining else head for name, head in self.main.items()}

    @rule(product=products)
    def split(self, product):
        if self.attempt(self.main[product] != product, lambda: merges.split(self.workspace, "product", product, "Ada")):
            self.main[product] = product

    @rule()
    def undo(self):
        if self.earlier:
            undo(self.workspace, "Ada")
            self.state, self.main = self.earlier.pop()
        else:
            with pytest.raises(Refusal):
                undo(self.workspace, "Ada")

    @rule()
    def undo_by_someone_else(self):
        with pytest.raises(Refusal):
            undo(self.workspace, "Ben")

    @rule()
    def refresh_with_the_same_picks(self):
        proposed(self.workspace, round_up(extra=f"<p>Prices were checked again on visit {next(self.visits)}.</p>"))

    @precondition(lambda self: self.state[LAST] == "row")
    @rule()
    def a_pick_leaves_and_returns(self):
        add_saved(self.workspace, round_up({name: KETTLES[name] for name in PRODUCTS[:-1]}))
        assert (queue(self.workspace)[LAST]["change"], LAST in rows(self.workspace)) == ("gone", True)
        self.refresh_with_the_same_picks()

    @invariant()
    def agrees_with_the_model(self):
        asked = sorted((entry["product"], entry["parked"]) for entry in queue_json(self.workspace))
        assert asked == [(name, self.state[name] == "parked") for name in PRODUCTS if self.is_undecided(name)]
        in_force = [name for name in PRODUCTS if self.state[name] == "row"]
        assert sorted(rows(self.workspace)) == in_force
        grouped = [entry.name for entry in list_entries(self.workspace, "product") for _ in range(entry.rows)]
        assert sorted(grouped) == sorted(self.main[name] for name in in_force)

    @invariant()
    def a_list_that_catches_up_is_as_good_as_a_new_one(self):
        for wanted, reader in self.readers.items():
            pages = reader.catch_up(wanted)
            assert reader.is_behind or pages == pages_to_check(self.workspace, wanted)

    def teardown(self):
        with self.workspace.database.read() as session:
            assert log.first_broken_link(session) is None


def run(fresh):
    run_state_machine_as_test(lambda: Desk(fresh()), settings=settings(max_examples=4, stateful_step_count=25))


@pytest.fixture
def start(tmp_path):
    create_workspace(tmp_path / "start")
    with Workspace(tmp_path / "start") as workspace:
        proposed(workspace)
    return workspace.database.file


def test_on_sqlite(workspace, start):
    run(lambda: workspace.database.overwrite_with(start) or workspace)


def test_on_postgresql_with_a_checkers_login(team, tmp_path, start):
    keeper, ada = (team.workstation(tmp_path / who, who) for who in ("keeper", "ada"))
    set_second_check_share(ada, 0.5)
    with Workspace(keeper) as owner, Workspace(ada) as workspace, Database(start) as first:

        def fresh():
            with first.snapshot() as source, owner.database.exclusively() as target:
                copy_contents(source, target)
            return workspace

        run(fresh)
