import pytest
from typer.testing import CliRunner

from deskhand.cli.app import app


@pytest.mark.parametrize(
    "line", ["staff add Ada --role boss", "staff role Ada boss", "import orders a.csv --dates boss"]
)
def test_a_wrong_choice_is_named_in_plain_words(line):
    result = CliRunner().invoke(app, line.split())
    assert result.exit_code == 2
    assert ": 'boss' is not one of" in result.output
