"""Reading a site, with no database."""

import gzip
from pathlib import Path

import pytest

from deskhand.core.errors import InvalidInput
from deskhand.knowledge.crawling import crawl, fetching
from deskhand.knowledge.crawling.addresses import given_address, is_below
from tests.knowledge.web_site import HANGS, WebSite, html, redirect, sitemap

FILES = Path(__file__).with_name("files")
HELP = {
    "/help": html(
        "Welcome.", "/help/returns#costs", "help/shipping", "/cart", "mailto:a@b.example"
    ),
    "/help/returns": html("Return within 30 days.", "/help", "returns/gifts"),
    "/help/returns/gifts": html("Gifts get credit."),
    "/help/shipping": html("Shipping is free."),
}
ALL = set(HELP)
NOTICE = html("We are back soon.")


@pytest.fixture
async def site():
    async with WebSite() as opened:
        opened.pages = {**HELP, "/cart": html("Your cart is empty.")}
        yield opened


async def read(site, path, known=(), most_pages=50):
    """The paths that are cited afterwards, and the reading."""
    known = [site.url + one for one in known]
    reading = await crawl.crawl(
        given_address(site.url + path), known, most_pages, lambda doing: None
    )
    names = {document.name for document in reading.documents} | reading.kept
    return {name.removeprefix(site.url) for name in names}, reading


@pytest.mark.parametrize(
    ("url", "start", "expected"),
    [
        ("https://www.a.example/help/x", "http://a.example/help", True),
        ("https://a.example/help/x", "https://a.example/help/index.html", True),
        ("https://a.example/x", "https://a.example", True),
        ("https://a.example/helpers", "https://a.example/help", False),
        ("https://a.example/help/../cart", "https://a.example/help", False),
        ("https://a.example/cart", "https://a.example/?page_id=7", False),
        ("https://blog.a.example/", "https://a.example", False),
        ("https://a.example:8443/", "https://a.example", False),
    ],
)
def test_what_is_below_an_address(url, start, expected):
    assert is_below(given_address(url), given_address(start)) is expected


@pytest.mark.parametrize("text", ["https://", "http://a:b@a.example/", "http://a.example:99999"])
def test_a_bad_address_is_refused(text):
    with pytest.raises(InvalidInput, match="Give an address"):
        given_address(text)


async def test_a_page_brings_the_pages_below_it_and_no_others(site):
    cited, reading = await read(site, "/help")
    assert (cited, reading.problems) == (ALL, [])
    assert sorted(site.asked) == sorted([*ALL, "/robots.txt"])
    assert (await read(site, "/help/shipping"))[0] == {"/help/shipping"}


async def test_pages_that_differ_only_in_their_title_are_both_read(site):
    site.pages["/help/returns"] = html("<h1>To France</h1>Free.")
    site.pages["/help/shipping"] = html("<h1>To Spain</h1>Free.")
    assert (await read(site, "/help"))[0] == ALL - {"/help/returns/gifts"}


async def test_a_sitemap_index_brings_what_its_sitemaps_list(site):
    site.pages |= {
        "/index.xml": {"body": sitemap(f"{site.url}/a.xml.gz", "/b", "/index.xml", of="sitemap")},
        "/a.xml.gz": {"body": gzip.compress(sitemap(f"{site.url}/help"))},
        "/b": {"body": sitemap("/w.pdf", "/s.docx", "/jp")},
        "/w.pdf": {"body": (FILES / "warranty.pdf").read_bytes()},
        "/s.docx": {"body": (FILES / "shipping.docx").read_bytes()},
        "/jp": {"text": "<p>返品は無料です。", "content_type": "text/html", "charset": "shift_jis"},
    }
    cited, reading = await read(site, "/index.xml")
    assert (cited, reading.trouble) == ({"/help", "/w.pdf", "/s.docx", "/jp"}, None)
    assert reading.documents[-1].pieces[0].text == "返品は無料です。"


async def test_each_skipped_page_is_named_and_no_other_site_is_asked(site, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_HTML_BYTES", 1000)
    async with WebSite() as other:
        skipped = {
            "/away": (redirect(other.url), "it leaves the site"),
            "/private": (html("Private."), "robots.txt forbids it"),
            "/to-private": (redirect("/private"), "robots.txt forbids it"),
            "/loop": (redirect("/loop"), "it redirects too often"),
            "/logo": ({"body": b"x", "content_type": "image/png"}, "it is image/png"),
            "/a.zip": ({"body": b"PK"}, "it is not HTML"),
            "/a.pdf": ({"body": b"x"}, "it is damaged"),
            "/app": (html(""), "it has no text"),
            "/long": (html("x" * 1000), "it has over 1,000 bytes"),
            "/copy": (HELP["/help"], "it has the same text as"),
            "/members": ({"status": 403}, "the site answers HTTP 403"),
        }
        site.pages |= {path: page for path, (page, _) in skipped.items()}
        site.pages["/robots.txt"] = {"text": "User-agent: deskhand\nDisallow: /priv"}
        site.pages["/map"] = {"body": sitemap(other.url, "/help", *skipped)}
        cited, reading = await read(site, "/map")
    assert (cited, other.asked, "/private" in site.asked) == ({"/help"}, [], False)
    expected = [f"{other.url} was skipped: it is not on the site"]
    expected += [f"{site.url}{path} was skipped: {cause}" for path, (_, cause) in skipped.items()]
    for problem, start in zip(reading.problems, expected, strict=True):
        assert problem.startswith(start)


@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        ({"/help/shipping": {"status": 404}}, {"/help/shipping"}),
        ({"/help/shipping": redirect("/cart")}, {"/help/shipping"}),
        ({"/help/returns": html("No links.")}, {"/help/returns/gifts"}),
        ({"/help": html("No links.")}, ALL - {"/help"}),
        ({"/help": {"status": 404}}, {"/help"}),
        ({"/help": {"status": 503}, "/help/shipping": {"status": 410}}, {"/help/shipping"}),
        ({"/help/returns": {"status": 500}}, set()),
        ({"/help/returns": {"status": 403}}, set()),
        ({"/help/returns": html("")}, set()),
        ({"/help/returns": redirect("/cart", 302)}, set()),
        ({"/robots.txt": {"status": 503}}, set()),
        ({"/robots.txt": {"text": "User-agent: *\nDisallow: /"}}, set()),
        (dict.fromkeys(ALL, NOTICE), set()),
        ({path: {"status": 404} for path in ALL}, set()),
        ({path: {"status": 404} for path in ALL} | {"/": html("Welcome.")}, ALL),
        (dict.fromkeys(ALL, redirect("/password", 302)) | {"/password": NOTICE}, set()),
    ],
)
async def test_what_is_gone_goes_and_an_outage_removes_nothing(site, changes, lost):
    site.pages |= changes
    cited, reading = await read(site, "/help", known=ALL)
    assert cited == ALL - lost
    assert lost or reading.trouble
    assert "back soon" not in str(reading.documents)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"body": sitemap("/help", "/help/shipping")}, {"/help", "/help/shipping"}),
        ({"body": sitemap("/help")}, {"/help"}),
        ({"body": sitemap()}, ALL),
        ({"body": sitemap("/help")[:-5]}, ALL),
        ({"body": gzip.compress(sitemap("/help"))[:-12]}, ALL),
        ({"body": sitemap("/missing.xml", of="sitemap")}, ALL),
        ({"status": 404}, ALL),
        (NOTICE, ALL),
    ],
)
async def test_only_a_whole_sitemap_unlists_a_page(site, answer, expected):
    site.pages["/sitemap.xml"] = answer
    assert (await read(site, "/sitemap.xml", known=ALL))[0] == expected


async def test_a_reading_that_is_cut_says_so_and_removes_nothing(site, monkeypatch):
    cited, reading = await read(site, "/help", known=ALL, most_pages=2)
    assert (cited, len(reading.documents)) == (ALL, 2)
    assert "cut at 2 pages" in reading.problems[0]
    assert (await read(site, "/help", most_pages=4))[1].trouble is None

    site.pages["/help/shipping"] = HANGS
    for limit, value, words in (
        ("MOST_BYTES", 10, "10 bytes"),
        ("MOST_SECONDS", 0.05, "0.05 seconds"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(crawl, limit, value)
            cited, reading = await read(site, "/help", known=ALL)
        assert (cited, f"cut at {words}" in reading.trouble) == (ALL, True)
