"""Commands that put questions to models about a board."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from desktop.cli.boards import AsOf, instant_of
from desktop.cli.common import AsJson, mark_sample, opened, print_json, print_table, say, warn

if TYPE_CHECKING:
    from ledger.boards.definition_rating.rating import Rating
    from ledger.workspace.store.answer_tables import Measurement
    from ledger.workspace.workspace import Workspace

BoardId = Annotated[str, typer.Argument(metavar="BOARD", help="The name of its file in boards/, without .toml.")]
ApiBase = Annotated[str | None, typer.Option(metavar="URL", help="The address of the model's server.")]


def ask(
    context: typer.Context,
    board_id: BoardId,
    question: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="In place of the board's questions. May be repeated.")
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A litellm name. May be repeated. Default: as chosen in the window."),
    ] = None,
    api_base: ApiBase = None,
    judge: Annotated[str | None, typer.Option(metavar="NAME", help="A model of another provider, to agree.")] = None,
    judge_api_base: Annotated[str | None, typer.Option(metavar="URL", help="The address of its server.")] = None,
    most_runs: Annotated[
        int | None, typer.Option(min=5, max=200, metavar="N", help="For each question and model. Default: 40.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Ask AI assistants a board's buying questions, and report how often they recommend each product."""
    if (api_base and not model) or (judge_api_base and not judge):
        raise typer.BadParameter("--api-base needs --model, and --judge-api-base needs --judge.")
    from desktop.cli.working import run_tasks
    from ledger.ai_answers.browse import measurements_by_id, problem_of
    from ledger.ai_answers.choices import read_choices
    from ledger.ai_answers.estimate import describe_asking, find_limits, models_of
    from ledger.ai_answers.requests import board_to_ask, plan_measurements, request_measurements
    from ledger.ai_answers.rereading import catch_up
    from ledger.ai_answers.tally import rate_json, rate_of
    from ledger.boards.scoring import BoardWorkspace

    with opened(context) as workspace:
        boards = BoardWorkspace(workspace.root)
        board, choices = board_to_ask(boards, board_id), read_choices(workspace.root)
        if model:  # other models inherit no judge: nobody has seen what it would cost
            choices = choices.changed(assistants=[{"model": name, "api_base": api_base} for name in model], judges=[])
        elif not choices.assistants:
            raise typer.BadParameter("Name a model, or choose some on the AI answers screen.", param_hint="--model")
        if judge is not None:
            choices = choices.changed(judges=[{"model": judge, "api_base": judge_api_base}])
        choices = choices.changed(most_runs=most_runs or choices.most_runs)
        planned = plan_measurements(workspace, board_id, board, question or board.questions, choices)
        for line in describe_asking(workspace, planned, find_limits(models_of(planned))):
            warn(line)
        ids = request_measurements(workspace, planned)
        run_tasks(workspace, ["ask"], "Asking")
        catch_up(workspace, boards, board_id)
        measurements, products = measurements_by_id(workspace, ids), [each.product for each in board.candidates]
        if as_json:
            rates = [(each, rate_json(name, rate_of(each, name))) for each in measurements for name in products]
            mark = workspace.manifest.mark
            print_json([{"question": each.question, "model": each.model} | rate | mark for each, rate in rates])
        else:
            _print_rates(workspace, measurements)
    problems = list(dict.fromkeys(filter(None, map(problem_of, measurements))))
    for problem in problems:
        warn(problem)
    if problems:
        raise typer.Exit(1)


def rate(
    context: typer.Context,
    board_id: BoardId,
    as_of: AsOf = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A litellm name. Without one, the rating is a range.")
    ] = None,
    api_base: ApiBase = None,
    as_json: AsJson = False,
) -> None:
    """Rate how well a board is defined, from Aaa to C. It checks that the board's sources answer."""
    if api_base and not model:
        raise typer.BadParameter("--api-base needs --model.")
    from ledger.boards.definition_rating.dossier import gather
    from ledger.boards.definition_rating.rate import rate_afresh
    from ledger.boards.definition_rating.rating import rating_json
    from ledger.boards.scoring import BoardWorkspace

    instant = instant_of(as_of)
    with opened(context) as workspace:
        dossier = gather(BoardWorkspace(workspace.root), board_id, instant)
        rating, problem = rate_afresh(workspace, dossier, model, api_base)
        if as_json:
            print_json(rating_json(rating) | workspace.manifest.mark)
        else:
            mark_sample(workspace)
            _print_rating(dossier.board.title, rating)
    if problem:
        warn(problem)
        raise typer.Exit(1)


def _print_rates(workspace: "Workspace", measurements: Sequence["Measurement"]) -> None:
    from ledger.ai_answers.accuracy import measure_accuracy
    from ledger.ai_answers.browse import left_out_in_words
    from ledger.ai_answers.naming import short_names_in
    from ledger.ai_answers.tally import faults_of, rate_in_words, rate_of
    from ledger.models.gate.badges import BADGE_WORDS
    from ledger.models.gate.replication import WHAT_VERIFIED_TAKES

    mark_sample(workspace)
    for each in measurements:
        say(f"{each.question}\n{each.model}: {each.valid} of {each.asked} runs are valid.")
        faults, rates = faults_of(each), {product: rate_of(each, product) for product in each.products}
        rows = [
            (product, rate_in_words(rate), BADGE_WORDS[rate.badge], " ".join(f for f in rate.failed if f not in faults))
            for product, rate in rates.items()
        ]
        print_table(("Product", "Rate, and its interval", "Badge", ""), rows)
        others = ", ".join(f"{name} ({count})" for name, count in sorted(each.others.items(), key=lambda o: -o[1])[:8])
        short = ", ".join(f"“{use.name}” as {use.product}" for use in short_names_in(workspace, [each]) if use.counts)
        notes = [
            short and f"Counted {short}. Overrule any under AI answers, Short names.",
            left_out_in_words(workspace, each),
            *faults,
            others and f"Also recommended, in so many answers: {others}.",
        ]
        say("\n".join([*filter(None, notes), *([f"Sealed in {each.sealed_as}."] if each.sealed_as else []), ""]))
    say("\n".join([WHAT_VERIFIED_TAKES, *measure_accuracy(workspace).sentences]))


def _print_rating(title: str, rating: "Rating") -> None:
    from ledger.boards.definition_rating.rating import ADVICE_ONLY, GATES, in_points

    say(f"{title}: {rating.headline}\n{rating.meaning}\n")
    parts = [
        (f"{GATES[gate.name]} (gate): {gate.outcome.lower()}", gate.reason, gate.to_raise) for gate in rating.gates
    ]
    for each in rating.criteria:
        score = "not evaluated" if each.score is None else in_points(each.score)
        parts.append((f"{each.kind.title} ({each.kind.weight}%): {score}", each.reason, each.to_raise))
    for heading, reason, to_raise in parts:
        say(f"{heading}\n  {reason}" + (f"\n  To raise it: {to_raise}" if to_raise else ""))
    say(f"\n{ADVICE_ONLY}")
