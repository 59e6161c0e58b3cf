"""How a line of an order is named to its customer."""

import pytest

from deskhand.packs.loading.registry import Registry
from deskhand.packs.store.records.order import Line
from deskhand.settings import Settings


@pytest.mark.parametrize(
    ("name", "options", "label"),
    [
        ("Hat", {"colour": "Red"}, "Hat (Red)"),
        ("Hat - Red", {"colour": "Red"}, "Hat - Red"),
        ("Hat - Red / Large", {"colour": "Red", "size": "Large"}, "Hat - Red / Large"),
        ("Hat - Red, Large", {"colour": "Red", "size": "Large"}, "Hat - Red, Large"),
        ("Hat - Red", {"colour": "Red", "size": "Large"}, "Hat - Red (Red, Large)"),
        ("Hat - Reddish", {"colour": "Red"}, "Hat - Reddish (Red)"),
    ],
)
def test_options_that_a_name_ends_with_are_not_repeated(name, options, label):
    line = Line(line=1, quantity=1, unit_price=18, sku="hat", name=name, options=options)
    assert line.label(Registry(Settings())["store"].voice("en")) == label
