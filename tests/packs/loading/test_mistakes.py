import pytest
import skills_ref

from tests.packs.loading.conftest import RECIPE, SKILL
from tests.support.home import Home


def only_mistake(folder):
    [mistake] = folder.mistakes()
    return mistake


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("---\nname", "name", 1, "between two `---` lines"),
        ("for an order.", "use when: asked", 3, "single quotes"),
        ("name: gift-wrap", "name: Gift_Wrap", 2, "such as 'gift-wrap'"),
        ("name: gift-wrap", "name: wrap", 2, "must be its folder's"),
        ("name: gift-wrap\n", "", 2, "add `name: gift-wrap`"),
        ("礼品包装 for an order.", "", 3, "add a `description`"),
        ("for an order.", "x" * 1024, 3, "at most 1024"),
        ("allowed-tools", "tools", 4, "use one of allowed-tools"),
        ("search_knowledge", "\n  - query_order\n  - querryOrder", 6, "mean 'query_order'"),
        ("pack: store", "pack: stor", 6, "did you mean 'store'"),
        ("\n  pack: store", " store", 5, "`key: value`"),
        ("---\nname: gift-wrap", "\n\n---\nname: a--b", 4, "such as 'a-b'"),
    ],
)
def test_a_mistake_in_skill_md_is_given_its_line_and_remedy(folder, old, new, line, words):
    folder.edit("SKILL.md", old, new)
    mistake = only_mistake(folder)
    assert (mistake.file.name, mistake.line) == ("SKILL.md", line)
    assert words in mistake.message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("    mentions", "\tmentions", 7, "indent with spaces"),
        ("mentions: order", "mentions: [order", 7, "close every bracket"),
        ("the order number", "the\x07 number", 6, "control character"),
        (RECIPE, "", 1, "it is empty"),
        (" the order number", "", 6, "no value"),
        ("mentions: order", "mentions: order, product", 7, "not a kind of mention"),
        ("rules:", "rule:", 1, "did you mean 'rules'"),
        ("mentions:", "mention:", 7, "did you mean 'mentions'"),
        ("gives:", "rules: x\ngives:", 17, "given twice"),
        ("'礼品包装'", "'(礼品'", 3, "not a regular expression"),
        ("'礼品包装'", '"\\bwrap"', 3, "single quotes"),
        ("'礼品包装'", "no", 3, "single quotes"),
        ("mentions: order", "ask: {}", 7, "at least 1"),
        ("tool: query_logistics", "tool: query_logistic", 14, "mean 'query_logistics'"),
        ("tool: query_logistics", "skill: order-inquiry", 14, "use `tool`"),
        ("tracking_no\n", "tracking_no\n      speed: 1\n", 17, "its arguments: tracking_no"),
        ("$slots.order_id", "$slots.order", 12, "add it to `slots`"),
        ("$order.tracking_no", "$ordr.tracking_no", 16, "there is no step 'ordr'"),
        ("$order.tracking_no", "$order.tracking", 16, "that step's result has"),
        ("order: order_id", "order: number", 18, "that step's result has"),
        ("gives:", "includes: [order-enquiry]\ngives:", 17, "did you mean 'order-inquiry'"),
        ("mentions: order", "unless: number", 7, "unknown slot 'number'"),
        ("mentions: order", "cues: wrapped", 7, "add `type: flag`"),
        ("gives:", "by_default: true\ngives:", 17, "without `whole_message: true`"),
    ],
)
def test_a_mistake_in_a_recipe_is_given_its_line_and_remedy(folder, old, new, line, words):
    folder.edit("recipe.yaml", old, new)
    mistake = only_mistake(folder)
    assert (mistake.file.name, mistake.line) == ("recipe.yaml", line)
    assert words in mistake.message


@pytest.mark.parametrize(
    "name", ["a", "礼品-2", "a" * 64, "a" * 65, "A", "-a", "a-", "a--b", "a_b", "a b"]
)
def test_a_name_is_accepted_exactly_when_the_agent_skills_validator_accepts_it(folder, name):
    folder.write(f"{name}/SKILL.md", SKILL.replace("gift-wrap", name))
    assert bool(folder.mistakes()) == bool(skills_ref.validate(folder.path / name))


def test_a_name_that_has_no_effect_does_not_stop_the_desk(folder):
    folder.edit("recipe.yaml", "gives:", "includes: [order-enquiry]\ngives:")
    assert folder.mistakes(strict=False) == []


def test_two_of_a_users_skills_cannot_share_a_name(folder):
    folder.write("other.md", SKILL)
    assert "has the same name" in only_mistake(folder).message


def test_a_recipe_with_no_skill_md_is_not_passed_over(folder):
    (folder.path / "gift-wrap" / "SKILL.md").unlink()
    assert "no SKILL.md" in only_mistake(folder).message


@pytest.mark.slow
def test_the_command_lists_the_skills_and_where_they_are_from(folder, tmp_path):
    home = Home(tmp_path)
    folder.write("small-talk.md", "---\ndescription: Ours.\ntools: getCurrentTime\n---\n")
    listed = {skill["name"]: skill for skill in home.json("skills", "my-skills")["skills"]}
    assert listed["order-inquiry"]["built_in"]
    assert listed["gift-wrap"]["path"] == str(folder.path / "gift-wrap" / "SKILL.md")
    assert listed["small-talk"]["tools"] == ["get_current_time"]
    assert "replaces the built-in" in home.run("skills", DESKHAND_SKILLS="my-skills").stdout
    assert not home.path.exists()


@pytest.mark.slow
def test_the_command_reports_every_mistake(folder, tmp_path):
    folder.edit("SKILL.md", "search_knowledge", "nothing\nauthor: me")
    folder.edit("recipe.yaml", "'礼品包装'", "'('")
    folder.edit("recipe.yaml", "$order.", "$other.")
    folder.write("notes.md", "# Notes")
    problems = Home(tmp_path).json("skills", folder.path, exits=2)["problems"]
    assert [problem["line"] for problem in problems] == [4, 5, 3, 16, 1]


@pytest.mark.slow
def test_a_mistake_stops_a_command_before_any_service_starts(folder, tmp_path):
    home = Home(tmp_path)
    folder.edit("recipe.yaml", "rules:", "rule:")
    assert "recipe.yaml:1: " in home.run("up", exits=2, DESKHAND_SKILLS="my-skills").stderr
    assert "DESKHAND_SKILLS" in home.run("chat", exits=2, DESKHAND_SKILLS="absent").stderr
    assert not home.path.exists()


@pytest.mark.slow
def test_a_background_worker_is_outdated_by_an_edited_skill_and_no_other_file(folder, tmp_path):
    home = Home(tmp_path, DESKHAND_SKILLS=str(folder.path))
    try:
        home.run("up")
        folder.write("README.md", "# Ours")
        assert not home.json("status")["worker"]["outdated"]
        folder.edit("recipe.yaml", "礼品包装", "包装")
        assert home.json("status")["worker"]["changes"] == ["your skills"]
        said = home.run("status", DESKHAND_STEP_TIMEOUT="7").stdout
        assert "outdated in DESKHAND_STEP_TIMEOUT, your skills" in " ".join(said.split())
    finally:
        home.run("down")
