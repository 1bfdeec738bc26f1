from itertools import combinations
from math import dist
from random import Random

import pytest

from core.charts.axes import cost_axis, score_axis
from core.charts.labels import NEAR, crosses
from core.charts.map import map_chart
from core.charts.ranking import ranking_chart
from core.charts.shapes import Box, Font
from core.charts.unranked import unranked_groups
from tests.core.builders import board, price, priced, score, two_origins

FONT = Font(width=lambda text: 7 * len(text), line_height=16)


def crowd(count, name="Product {}", same=False):
    random, names = Random(count), [name.format(number) for number in range(count)]
    rows, prices = [], []
    for product in names:
        middle = 50 if same else random.uniform(10, 90)
        rows += two_origins(product, middle - 4, middle + 4)
        prices.append(price(product, 0 if same else random.randint(5, 140), product=product))
    return score(rows, prices, board(names))


@pytest.mark.parametrize(
    "result",
    [crowd(1), crowd(2), crowd(60), crowd(12, same=True), crowd(5, "A very long name " * 9 + "{}")],
    ids=["1", "2", "60", "all on one spot", "long names"],
)
@pytest.mark.parametrize("size", [(900, 560), (50, 50)])
def test_labels_stay_inside_and_cover_nothing(result, size):
    for chart in (ranking_chart(result, size[0], FONT), map_chart(result, *size, FONT)):
        boxes = [label.box for label in chart.labels]
        assert all(Box(-0.01, -0.01, chart.width + 0.02, chart.height + 0.02).holds(box) for box in boxes)
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        assert not any(Box.around(m.x, m.y, m.radius).overlaps(box) for m in chart.markers for box in boxes)
        assert {target.product for target in chart.targets} == {product.product for product in result.products}


@pytest.mark.parametrize("count", [8, 12, 20, 40])
def test_on_a_phone_no_name_is_nearer_to_another_point_and_no_pointers_cross(count):
    chart = map_chart(crowd(count), 340, 380, FONT)
    points = {
        target.product: (marker.x, marker.y) for target, marker in zip(chart.targets, chart.markers, strict=False)
    }
    pointers = [line.points for line in chart.lines if line.role == "pointer"]
    names = [label for label in chart.labels if label.text in points]
    assert len(names) >= 8
    for label in names:
        away = {name: dist(point, label.box.nearest(*point)) for name, point in points.items()}
        own = away.pop(label.text)
        assert min(away.values()) > NEAR + 2
        assert own <= NEAR + 1 or points[label.text] in [start for start, _ in pointers]
    assert not any(crosses(*pair) for pair in combinations(pointers, 2))
    assert crosses(((0, 0), (2, 2)), ((0, 2), (2, 0)))


def test_sixty_products_are_all_named_given_room_and_accounted_for_without():
    assert map_chart(crowd(60), 1000, 600, FONT).unlabelled == ()
    cramped = map_chart(crowd(60), 400, 300, FONT)
    named = {label.text for label in cramped.labels if label.text.startswith("Product")}
    assert len(named) + len(cramped.unlabelled) == 60 > len(named)


def test_the_ranking_draws_scores_and_the_margin_against_its_ticks():
    chart = ranking_chart(
        score(two_origins("a", 73, 87) + two_origins("b", 50, 70), priced(*"ab"), board("ab")), 900, FONT
    )
    ticks = {label.text: label.box.x + label.box.width / 2 for label in chart.labels if label.role == "tick"}
    assert [(marker.x, marker.shape) for marker in chart.markers] == [
        (pytest.approx(ticks["80"]), "diamond"),
        (pytest.approx(ticks["60"]), "ring"),
    ]
    assert next(line for line in chart.lines if line.role == "threshold").points[0][0] == pytest.approx(ticks["70"])
    assert chart.target_at(5, chart.markers[1].y).product == "b"


def test_products_that_share_a_reason_stand_together_and_it_is_told_once():
    rows = two_origins("a", 70, 80) + two_origins("b", 50, 60) + two_origins("c", 30, 40)
    result = score(rows, [price("pb", product="b", currency="EUR")], board("abc"))
    chart = ranking_chart(result, 1200, FONT)
    assert [target.product for target in chart.targets] == ["a", "c", "b"]
    shared, own = (label.text for label in chart.labels if label.role == "note")
    assert (shared, own[:9]) == ("The 2 above: Each has no usable price for US.", "Its offer")
    assert unranked_groups(result.products)[0].sentence == "a and c are not ranked. Each has no usable price for US."


def test_the_frontier_steps_from_the_cheaper_product_to_the_better():
    rows = two_origins("a", 70, 80) + two_origins("b", 40, 50) + two_origins("c", 10, 20)
    chart = map_chart(score(rows, [price("pa", 80), *priced("b")], board("abc")), 800, 500, FONT)
    a, b = chart.markers
    assert (a.x > b.x, a.y < b.y, chart.omitted) == (True, True, ("c",))
    assert [line.points for line in chart.lines if line.role == "frontier"] == [((b.x, b.y), (a.x, b.y), (a.x, a.y))]


def test_a_board_with_nothing_to_draw():
    assert map_chart(score(), 800, 500, FONT).omitted == ("a",)
    assert ranking_chart(score(), 800, FONT).markers == ()
    assert ranking_chart(score(definition=board("")), 800, FONT).height == 0


def test_axes():
    assert score_axis([62, 88], 4).ticks == (60, 70, 80, 90)
    assert score_axis([0, 100], 5).ticks == (0, 20, 40, 60, 80, 100)
    assert cost_axis([40, 90], 5).ticks == (0, 20, 40, 60, 80, 100)
    assert cost_axis([3, 800], 5).position(10, 0, 300) == pytest.approx(100)
