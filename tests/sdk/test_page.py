"""docs/packs.md describes the whole API, and shows the examples as they are."""

import re
import subprocess
import sys
import tomllib
from dataclasses import fields
from importlib import import_module
from inspect import signature

import pytest

from deskhand import Context, Pack, Write
from deskhand.sdk.dialogue import Dialogue
from deskhand.sdk.visitors import Visitors
from tests.support import ROOT

PAGE = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
MODULES = re.findall(r"^### `(deskhand[\w.]*)`", PAGE, re.MULTILINE)


def named_under(heading):
    """The names in the first columns of a section's tables."""
    section = PAGE.partition(f"# {heading}\n")[2].partition("\n##")[0]
    return sorted(re.findall(r"\w+", " ".join(re.findall(r"^\| (`.+?`) \|", section, re.M))))


@pytest.mark.parametrize("name", MODULES)
def test_every_export_is_described_and_no_other(name):
    module = import_module(name)
    assert named_under(f"`{name}`") == sorted(module.__all__)
    assert all(hasattr(module, export) for export in module.__all__)


@pytest.mark.parametrize("name", MODULES)
def test_a_call_that_is_shown_can_be_made_as_it_is_written(name):
    module, section = import_module(name), PAGE.partition(f"# `{name}`\n")[2].partition("\n##")[0]
    for kind, arguments in re.findall(r"`([A-Z]\w+)\(([^`]+)\)`", section):
        if kind in module.__all__ and not issubclass(getattr(module, kind), Exception):
            taken, written = signature(getattr(module, kind)), arguments.split(", ")
            by_place = [one for one in written if "=" not in one]
            by_name = {one.partition("=")[0]: None for one in written if "=" in one}
            bound = taken.bind(*by_place, **by_name).arguments
            assert all(bound[one] == one for one in by_place if one in bound), kind


def test_the_built_in_packs_may_import_just_those_modules():
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    [contract] = (one for one in linter["contracts"] if "only the pack API" in one["name"])
    allowed = [line.partition(" -> ")[2] for line in contract["ignored_imports"]]
    assert sorted(MODULES) == ["deskhand", *sorted(allowed)]


@pytest.mark.parametrize("kind", [Pack, Dialogue, Visitors])
def test_every_field_is_described_and_no_other(kind):
    assert named_under(f"The fields of `{kind.__name__}`") == sorted(f.name for f in fields(kind))


def test_all_that_a_context_has_is_described():
    names = {*(one.name for one in fields(Write)), *vars(Context), *vars(Write)}
    assert named_under("The context") == sorted(n for n in names if not n.startswith("_"))


def test_all_the_code_that_is_shown_is_that_of_the_examples():
    files = [path for path in ROOT.glob("examples/**/*.*") if path.suffix != ".pyc"]
    shown = re.findall(r"^```(?:python|sql|yaml|markdown)\n(.*?)^```", PAGE, re.M | re.S)
    assert shown
    assert set(shown) <= {path.read_text(encoding="utf-8") for path in files}


def test_importing_the_package_loads_none_of_the_api():
    code = "import sys; from deskhand import core; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"pydantic", "deskhand.sdk"} & set(loaded)
