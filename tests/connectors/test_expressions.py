"""A condition that could never match must not load: a refused write would be told as done."""

import pytest

from deskhand.connectors.answers import meets, misspelling_in
from deskhand.connectors.config import ToolConfig

ANSWER = {"status": "declined", "ok": False, "http_status": 400, "paid": 1, "due": 2, "left": 2}


@pytest.mark.parametrize(
    ("condition", "remedy"),
    [
        ('status == "declined"', "Write 'declined' in single quotes"),
        ("!(status != declined)", "Write 'declined' in single quotes"),
        ('error || contains(status, "not now")', "Write 'not now' in single quotes"),
        ('contains(["declined", "void"], status)', "Write 'declined' in single quotes"),
        ("ok == False", "Write `false` in backticks"),
        ('http_status >= "400"', "Write `400` in backticks"),
        ("http_status == '400'", "write `400` in backticks"),
        ("http_status == 400", "a number, true, false or null in backticks"),
        ("left == due", "write @.due"),
        ("contain(status, 'declined')", "did you mean 'contains'"),
        ("contains(status)", "takes 2 arguments"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(condition, remedy):
    with pytest.raises(ValueError, match="refused_if") as raised:
        ToolConfig(backend="shop", refused_if=condition)
    assert remedy in raised.value.errors()[0]["msg"]


@pytest.mark.parametrize(
    "condition",
    [
        "'declined' == status",
        "ok == `false` && http_status == `400`",
        "contains(['declined', 'void'], status)",
        'contains(`["declined"]`, status)',
        "left == @.due && paid < due",
        "not_null(error, missing, status)",
        "[paid, due][0:1]",
    ],
)
def test_a_sound_condition_loads_and_matches(condition):
    assert meets(ToolConfig(backend="shop", refused_if=condition).refused_if, ANSWER)


@pytest.mark.parametrize(
    ("condition", "slip"),
    [
        ("stauts == 'declined'", "`stauts`, where the answer has `status`"),
        ("error || OK == `false`", "`OK`, where the answer has `ok`"),
        ("stauts == 'void'", None),
        ("error", None),
        ("contains(reason, 'no')", None),
    ],
)
def test_a_misspelt_field_is_named_only_where_it_hides_a_refusal(condition, slip):
    assert not meets(condition, ANSWER)
    assert misspelling_in(condition, ANSWER) == slip
