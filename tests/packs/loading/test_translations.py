import re
from datetime import UTC

import pytest

from deskhand.actions.consent import Offer, plain_reading
from deskhand.core.errors import InvalidInput
from deskhand.core.language.voice import Voice
from deskhand.packs.loading.files import ENGINE_FOLDER
from deskhand.packs.loading.loader import stamp_of_additions
from deskhand.packs.loading.registry import Registry
from deskhand.packs.loading.translations import blanks_in, read_translations, template
from deskhand.settings import Settings

SHIPPED = ("es", "fr", "de", "ja")
# The store's words for advising on products, where `value` also holds the names of places.
IN_ENGLISH_ONLY = {"bundle", "category", "compare", "diagnosis", "good_for", "kit", "need"}
IN_ENGLISH_ONLY |= {"recommend", "spec", "unit", "value"}
IN_ENGLISH_ONLY |= {
    "acting",
    "desk",
    "desk_rule",
}  # for staff, whose desk is in English and Chinese


@pytest.fixture(scope="module")
def packs():
    return {name: agent.phrases for name, agent in Registry(Settings()).agents.items()}


@pytest.fixture
def with_file(tmp_path):
    def registry(text, name="it.yaml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return Registry(Settings(languages=tmp_path))

    return registry


@pytest.mark.parametrize("language", SHIPPED)
def test_a_shipped_language_has_every_phrase_of_its_groups(packs, language):
    wanted = (key for key in packs["store"] if key.partition(".")[0] not in IN_ENGLISH_ONLY)
    assert [key for key in wanted if language not in packs["store"][key]] == []


def test_every_shipped_translation_is_of_a_phrase_and_has_its_blanks(packs):
    for folder in (ENGINE_FOLDER, ENGINE_FOLDER / "packs" / "store"):
        for one in read_translations(folder / "languages"):
            assert blanks_in(one.text) == blanks_in(packs["store"][one.key]["en"]), one


@pytest.mark.parametrize(
    ("language", "yes", "no"),
    [
        ("es", "¡Sí, por favor!", "No, gracias"),
        ("fr", "Oui, s’il vous plaît", "Non merci"),
        ("de", "Ja, bitte", "Nein danke"),
        ("ja", "はい、お願いします。", "いいえ、やめます"),
    ],
)
def test_a_plain_answer_is_understood_in_a_shipped_language(packs, language, yes, no):
    say, offers = (
        Voice(packs["store"], language, UTC),
        [Offer(text="", name="1001", verbs="refund")],
    )
    assert plain_reading(yes, offers, say).says == ["yes"]
    assert plain_reading(no, offers, say).says == ["no"]
    assert (
        plain_reading(f"{yes}?", offers, say) is plain_reading(f"{yes} {no}", offers, say) is None
    )


def test_one_file_adds_a_language_and_what_it_lacks_is_in_english(with_file):
    text = "action:\n  done: 'Fatto: {what}.'\n  ask:\nword:\n  yes: sì\n  no: no\n"
    say = with_file(text, encoding="utf-16")["store"].voice("it-CH")
    assert say("action.done", what=[True, False]) == "Fatto: sì e no."
    assert say("action.ask") == "Shall I go ahead?"


def test_a_file_may_reword_ours_for_every_pack_or_for_one(with_file):
    registry = with_file("workshop/action: {ask: Start?}\naction: {ask: Okay?}", "en.yml")
    asked = {name: agent.voice("en")("action.ask") for name, agent in registry.agents.items()}
    assert asked == {"store": "Okay?", "market": "Okay?", "workshop": "Start?"}


def test_what_a_skill_says_is_translated_by_its_english(with_file):
    skill = next(s for s in Registry(Settings())["store"].skills.values() if s.recipe.say)
    agent = with_file(f'skills:\n  ? "{skill.recipe.say["en"]}"\n  : Ciao {{!')["store"]
    assert agent.voice("it").pick(agent.skills[skill.name].recipe.say) == "Ciao {!"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            "action: {done: 'Fatto: {cosa}'}",
            "action.done: its blanks must be {what}, but are {cosa}",
        ),
        ("action: {done: '{what:d}'}", "action.done: its blanks must be {what}, but are {what:d}"),
        ("action: {done: '{what'}", "action.done: a brace is not paired"),
        ("action: {dnoe: x}", "action.dnoe: there is no such phrase; the nearest is action.done"),
        ("action:\n  done: {what}", "action.done: write one text, in quotes"),
        ("shed/action: {ask: x}", "action.ask: there is no pack 'shed'"),
        ("action: Fatto", "action: write `group:`"),
    ],
)
def test_a_mistake_is_reported_at_the_start_with_its_file_and_key(with_file, text, problem):
    with pytest.raises(InvalidInput, match=re.escape(f"it.yaml: {problem}")):
        with_file(text)


def test_a_file_is_named_after_its_language(with_file):
    with pytest.raises(InvalidInput, match=r"italian\.yaml: name the file after its language"):
        with_file("action: {ask: x}", "italian.yaml")


def test_an_edit_outdates_the_worker(tmp_path):
    (tmp_path / "it.yaml").write_text("action: {ask: x}")
    before = stamp_of_additions(Settings(languages=tmp_path))
    (tmp_path / "it.yaml").write_text("action: {ask: y}")
    assert stamp_of_additions(Settings(languages=tmp_path)) != before


def test_the_template_holds_every_phrase_and_reads_back_as_it_was(packs, with_file):
    registry = with_file(template("zh", "store", packs))
    for key, texts in registry.agents["store"].phrases.items():
        assert texts["it"] == texts["zh"], key
    assert "it" not in registry.agents["workshop"].phrases["order.unknown"]
    empty = with_file(template("it", "store", packs))
    assert not any("it" in texts for texts in empty.agents["store"].phrases.values())
