import pytest

from deskhand.core.errors import InvalidInput
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings, load_settings
from deskhand.settings.shop import Shop, shop_for


@pytest.fixture
def with_file(tmp_path):
    def settings(text, encoding="utf-8", **more):
        (tmp_path / "shop.toml").write_text(text, encoding)
        return Settings(shop=tmp_path / "shop.toml", **more)

    return settings


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("name = “Bob’s Bikes”  # “ours”", "name", "Bob’s Bikes"),
        ("Name ＝ ‘Bob’s Bikes’", "name", "Bob’s Bikes"),
        ('name = “A”\ntone = "Say “hello”，kindly…"', "tone", "Say “hello”，kindly…"),
        ('tone = “Say “hi”, or "hey", first”', "tone", 'Say “hi”, or "hey", first'),
        ("guidance = “““\nNever say “cheap”.\n”””", "guidance", "Never say “cheap”."),
        ("guidance = '''\nname = “x”\n'''", "guidance", "name = “x”"),
        ("guidance = [“一，二。”， “Three.”]", "guidance", "一，二。\nThree."),
        ('hours = ["Mon 9-5", "Sat 9-1"]', "hours", "Mon 9-5; Sat 9-1"),
        ('[hours]\nmon = ["9-12", "2-5"]\nsun = "closed"', "hours", "mon: 9-12, 2-5; sun: closed"),
        ("hours = {from = 09:00:00}", "hours", "from: 09:00"),
        ('language = "PT_br"', "language", "pt-BR"),
        ('colour = "#F80"', "colour", "#ff8800"),
        ('colour = "0B5FFF"', "colour", "#0b5fff"),
    ],
)
def test_the_file_is_read_as_it_was_meant(with_file, text, field, value):
    assert getattr(shop_for(with_file(text)), field) == value


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('nmae = "A"', "no key `nmae`. The keys are: name, tone"),
        ('colour = "red; }"', "colour: write it in hex"),
        ("name = true", "name: write it as text"),
        ('language = "Spanish"', "language: 'Spanish' is not a language tag"),
        ("name = Bob", "line 1.*The line is: name = Bob"),
        ('[hours]\nmon = "9-5"\nguidance = "Secret"', "hours: move `guidance` above"),
    ],
)
def test_a_mistake_is_reported_at_the_start_with_its_file_and_key(with_file, text, problem):
    with pytest.raises(InvalidInput, match=f"shop.toml.*{problem}"):
        Registry(with_file(text))


def test_its_language_is_the_default_unless_the_setting_names_one(with_file):
    assert with_file('language = "de"', "utf-16").language == "de"
    assert with_file('language = "de"', language="fr").language == "fr"
    assert with_file('name = "A"').language == Settings().language == "en"


def test_a_wrong_setting_is_not_blamed_on_the_language(monkeypatch):
    monkeypatch.setenv("DESKHAND_DATABASE_CONNECTIONS", "0")
    with pytest.raises(InvalidInput, match=r"^DESKHAND_DATABASE_CONNECTIONS[^;]*$"):
        load_settings()


def test_an_edit_applies_at_once_and_a_slip_in_one_keeps_what_was_there(with_file):
    assert shop_for(with_file('name = "A"')) == Shop(name="A")
    assert shop_for(with_file('name = "B"')) == Shop(name="B")
    assert shop_for(with_file('name = "C')) == Shop(name="B")


@pytest.mark.parametrize(("text", "name"), [('name = "Bikes *2"', r"Bikes \*2"), ("", "the shop")])
def test_the_greeting_names_the_shop(with_file, text, name):
    agent = Registry(with_file(text))["store"]
    greeting = agent.voice("ko").as_the_shop(agent.skills["small-talk"].recipe.say)
    assert f"as {name}'s automated assistant" in greeting


def test_a_shop_with_no_name_opens_a_sentence_with_a_capital(with_file):
    say = Registry(with_file(""))["store"].voice("en")
    said = say.as_the_shop({"en": "{shop} wraps gifts. {shop} is glad to, so ask {shop}."})
    assert said == "The shop wraps gifts. The shop is glad to, so ask the shop."
