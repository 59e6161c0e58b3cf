"""What the server does for the widget."""

import itertools
import re
from collections import Counter
from dataclasses import replace

import pytest

from deskhand.packs.loading.wording import engine_phrases
from deskhand.web.colours import Colours, contrast
from deskhand.web.pages import STATIC
from tests.web.support import Caller, new_id


async def test_the_script_needs_no_token_and_tells_only_what_the_launcher_shows(
    serve, web_shop, tmp_path
):
    (tmp_path / "shop.toml").write_text('name = "Bob\'s \\"Bikes\\""\nguidance = "Secret"')
    settings = web_shop.client.settings.model_copy(update={"shop": tmp_path / "shop.toml"})
    api = await serve(replace(web_shop.client, settings=settings))
    script = await Caller(api, None).call("GET", "/widget.js")
    assert script.headers["content-type"] == "text/javascript; charset=utf-8"
    assert script.headers["cache-control"] == "max-age=300"
    assert '"name": "Bob\'s \\"Bikes\\""' in script.text
    assert "Secret" not in script.text


@pytest.mark.parametrize(
    ("declared", "language", "send"),
    [("de_de", "de-DE", "Senden"), ("it", "it", "Send"), ("{{ lang }}", "en", "Send")],
)
async def test_a_page_gets_its_phrases_whatever_language_it_declares(api, declared, language, send):
    wording = await Caller(api, None).get(f"/api/wording?language={declared}")
    assert (wording["language"], wording["phrases"]["word.send"]) == (language, send)


async def test_a_person_can_be_asked_for_at_any_time_in_any_language_and_replies_are_counted(api):
    customer, talk = api.customer(), new_id()
    unread = f"/api/conversations/{talk}/unread"
    assert await customer.get(unread) == {"replies": 0}
    await customer.say(talk, "Where is my order?")
    *_, seen = await customer.events_until(talk, "reply")

    asked = await customer.say(talk, choice="person", language="fr")
    assert (asked["text"], asked["status"]) == ("Parler à un conseiller", "handed_off")
    assert talk in [one["conversation_id"] for one in await api.staff().get("/api/handoffs")]
    await customer.say(talk, "Allô ?")  # the agent keeps silent
    assert await customer.get(unread) == {"replies": 2}
    assert await customer.get(f"{unread}?after={seen['id']}") == {"replies": 1}

    in_chinese = new_id()
    await customer.say(in_chinese, "我的订单到哪了")
    assert (await customer.say(in_chinese, choice="person"))["text"] == "转人工"


def test_text_is_readable_whatever_the_shops_colour():
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
    surfaces = re.findall(
        r"--(?:ground|surface|bubble): (#\w+)", (STATIC / "widget" / "panel.css").read_text("utf-8")
    )
    light, dark = [one.replace("#fff", "#ffffff") for one in surfaces[:3]], surfaces[3:]
    for channels in itertools.product(range(0, 256, 51), repeat=3):
        colours = Colours.of("#" + bytes(channels).hex())
        pairs = [(colours.on_brand, colours.brand)]
        pairs += [(colours.brand_on_light, surface) for surface in light]
        pairs += [(colours.brand_on_dark, surface) for surface in dark]
        assert min(itertools.starmap(contrast, pairs)) >= 4.5, colours
    assert Colours.of("#17665a").brand_on_light == "#17665a"


def test_every_phrase_that_a_page_names_is_given_once():
    files = [*STATIC.rglob("*.js"), *STATIC.parents[1].glob("packs/*/pages/*.js")]
    scripts = "".join(path.read_text("utf-8") for path in files if path.parent.name != "vendor")
    known = Counter(re.findall(r'"(\w+\.[\w.]+)": \[', scripts))
    known.update(key[5:] for key in engine_phrases() if key.startswith("page."))
    known["page.workshop"] += 1  # the server gives the title of a pack's page
    assert [key for key, times in known.items() if times > 1] == []
    groups = "|".join({key.partition(".")[0] for key in known})
    assert set(re.findall(rf'(?<!URL\()"((?:{groups})\.\w+)"', scripts)) - known.keys() == set()
