"""A product's description as one line of text."""

import pytest

from deskhand.packs.store.importers.cells import plain_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Warm fleece\n\n<p>A midlayer.</p>\n<p>Soft</p>", "Warm fleece; A midlayer. Soft"),
        ("Has:<ul><li>a <b>hood</b></li><li>zips</li></ul>", "Has: a hood; zips"),
        ("<tr><td>Weight</td><td>2 kg</td></tr><tr><td>Poles</td></tr>", "Weight 2 kg; Poles"),
        ("<p>One wrapped\nline</p><p>&nbsp;</p>", "One wrapped line"),
        ("<p></p>", None),
    ],
)
def test_paragraphs_and_items_do_not_run_together(html, text):
    assert plain_text(html) == text
