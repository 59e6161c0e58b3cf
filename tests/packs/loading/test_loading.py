import re

import pytest
import skills_ref

from deskhand.packs.loading.files import BUILT_IN_SKILLS
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings
from tests.packs.loading.conftest import RECIPE, SKILL
from tests.support import ROOT

BUILT_IN = sorted(path.parent for path in BUILT_IN_SKILLS.glob("*/SKILL.md"))


@pytest.mark.parametrize("path", BUILT_IN, ids=lambda path: path.name)
def test_a_built_in_skill_passes_the_agent_skills_validator(path):
    assert skills_ref.validate(path) == []


def test_a_built_in_skill_unlocks_every_tool_that_its_instructions_name():
    for agent in Registry(Settings()).agents.values():
        for skill in agent.skills.values():
            named = set(re.findall(r"`(\w+)`", skill.instructions)) & agent.tools.keys()
            assert named <= set(skill.tools), skill.name


def test_a_skill_unlocks_the_tools_it_lists_and_those_of_its_steps_once_each(folder):
    folder.edit("SKILL.md", "search_knowledge", "search_knowledge queryOrder")
    assert folder.skills()["gift-wrap"].tools == [
        "search_knowledge",
        "query_order",
        "query_logistics",
    ]


async def test_a_users_skill_answers_a_customer(folder, open_shop):
    shop = await open_shop(skills=folder.path)
    view = await shop.ask("gift wrap 88231")
    assert view.route.skills == ["gift-wrap"]
    assert [step.status for step in view.steps] == ["done", "done"]


async def test_a_slot_is_filled_by_the_recipes_own_pattern_or_by_the_answer(folder, open_shop):
    folder.write(
        "gift-wrap/recipe.yaml",
        """
        rules: ['gift ?wrap']
        priority: 60
        recognises: {voucher: '\\bGW\\d+\\b'}
        slots:
          voucher: {description: its code, mentions: voucher, ask: Which voucher?}
          paper: {description: the paper, ask: Which paper?}
        steps:
          - {id: voucher, tool: search_knowledge, args: {query: $slots.voucher}}
          - {id: paper, tool: search_knowledge, args: {query: $slots.paper}}
        """,
    )
    shop = await open_shop(skills=folder.path)
    for talk in (["gift wrap GW88231", "Tartan"], ["gift wrap", "it is gw88231", "Tartan"]):
        for message in talk:
            view = await shop.ask(message, conversation=str(len(talk)))
        assert {step.args["query"] for step in view.steps} == {"GW88231", "Tartan"}


def test_a_users_skill_replaces_the_built_in_one_of_its_name(folder):
    folder.write("small-talk.md", "---\ndescription: Ours.\n---\nBe brief.")
    skill = folder.skills()["small-talk"]
    assert (skill.instructions, skill.recipe.say) == ("Be brief.", None)


@pytest.mark.parametrize(
    "tools",
    [
        "[queryOrder, queryLogistics]",
        "\n  - queryOrder\n  - query_logistics",
        "queryOrder, queryLogistics",
        "queryOrder queryLogistics",
        "queryOrder，queryLogistics",
    ],
)
def test_a_flat_file_is_a_react_skill_with_camel_case_tools(folder, tools):
    folder.write("x.md", f"---\nname: parcels\ndescription: Parcels.\ntools: {tools}\n---\nTrack.")
    skill = folder.skills()["parcels"]
    assert (skill.mode, skill.instructions) == ("react", "Track.")
    assert skill.tools == ["query_order", "query_logistics"]


def test_a_skill_that_unlocks_a_write_tool_counts_as_writing(folder):
    folder.write("returns.md", "---\ndescription: Returns.\ntools: applyRefund\n---\n")
    assert folder.skills()["returns"].writes


def test_a_skill_that_names_no_pack_belongs_to_the_default_one(folder, lab):
    folder.write("probe.md", "---\ndescription: Probes.\ntools: echo\n---\n")
    registry = Registry(Settings(skills=folder.path, pack="lab"), [lab.pack])
    assert list(registry["lab"].skills) == ["probe"]
    assert "gift-wrap" in registry["store"].skills


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="bom"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="crlf"),
        pytest.param(lambda text: text.encode("utf-16"), id="utf-16"),
        pytest.param(lambda text: text.encode("gb18030"), id="gb18030"),
        pytest.param(lambda text: "\n \n" + text, id="blank lines first"),
        pytest.param(lambda text: text.replace("\n", "  \n"), id="trailing spaces"),
        pytest.param(lambda text: text.replace(": ", ":\xa0"), id="no-break spaces"),
        pytest.param(str.rstrip, id="no last newline"),
    ],
)
def test_how_an_editor_saves_the_files_makes_no_difference(folder, save):
    expected = folder.skills()["gift-wrap"]
    folder.write("gift-wrap/SKILL.md", save(SKILL))
    folder.write("gift-wrap/recipe.yaml", save(RECIPE))
    assert folder.skills()["gift-wrap"] == expected


def test_what_looks_like_a_date_is_text(folder):
    folder.edit("recipe.yaml", "rules:", "examples: [2025-11-11, 2025-13-45]\nrules:")
    assert folder.skills()["gift-wrap"].recipe.examples == ["2025-11-11", "2025-13-45"]


def test_what_else_a_repository_holds_is_ignored(folder):
    for name in ("README.md", "readme.zh.md", ".git/x.md", "_draft.md", "gift-wrap/notes.md"):
        folder.write(name, "# Not a skill")
    assert folder.mistakes() == []


def test_the_folder_may_be_one_skills_own(folder):
    folder.path /= "gift-wrap"
    assert folder.skills()["gift-wrap"].mode == "skill"


def test_the_examples_in_the_docs_load(folder):
    page = (ROOT / "docs" / "skills.md").read_text(encoding="utf-8")
    examples = re.findall(r"`([\w/.-]+)`:\n\n<!--[^\n]*\n```\w+\n(.*?)```", page, re.DOTALL)
    for name, content in examples:
        folder.write(name, content)
    assert len(examples) == 3
    assert folder.mistakes() == []


@pytest.mark.parametrize("ask", ["Which order?", "{en: 'Which order?'}"])
def test_a_recipe_may_ask_in_one_language(folder, ask):
    folder.edit("recipe.yaml", "mentions: order", f"ask: {ask}")
    assert folder.skills()["gift-wrap"].recipe.slots["order_id"].ask == {"en": "Which order?"}


def test_the_built_in_recipes_speak_english_and_chinese():
    for agent in Registry(Settings()).agents.values():
        for skill in agent.skills.values():
            asked = (slot.ask for slot in skill.recipe.slots.values())
            for texts in filter(None, (skill.recipe.say, *asked)):
                assert {"en", "zh"} <= texts.keys(), skill.name
