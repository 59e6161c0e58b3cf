"""A reply's Markdown as HTML that is safe to put in a page."""

from markdown_it import MarkdownIt

# Only what replies are made of. Tags, links, images and entities are not rules here, so stay text.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["backticks", "blockquote", "emphasis", "escape", "list", "newline", "table"]
)


def html_of(markdown: str) -> str:
    html: str = _MARKDOWN.render(markdown)
    return html
