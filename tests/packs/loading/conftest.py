import pytest

from deskhand.packs.loading.loader import built_in_packs
from deskhand.packs.loading.registry import Registry
from deskhand.packs.loading.skills import survey
from deskhand.settings import Settings

SKILL = """\
---
name: gift-wrap
description: 礼品包装 for an order.
allowed-tools: search_knowledge
metadata:
  pack: store
---

Look the order up.
"""

RECIPE = """\
rules:
  - '\\bgift ?wrap'
  - '礼品包装'
slots:
  order_id:
    description: the order number
    mentions: order
steps:
  - id: order
    tool: query_order
    args:
      order_id: $slots.order_id
  - id: parcel
    tool: query_logistics
    args:
      tracking_no: $order.tracking_no
gives:
  order: order_id
"""


class Folder:
    """A user's skills folder, which starts with one good skill."""

    def __init__(self, path):
        self.path = path
        self.write("gift-wrap/SKILL.md", SKILL)
        self.write("gift-wrap/recipe.yaml", RECIPE)

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def edit(self, name, old, new):
        text = (self.path / "gift-wrap" / name).read_text(encoding="utf-8")
        assert old in text
        self.write(f"gift-wrap/{name}", text.replace(old, new, 1))

    def skills(self):
        return Registry(Settings(skills=self.path))["store"].skills

    def mistakes(self, strict=True):
        return survey(built_in_packs(), self.path, "store", strict=strict).mistakes


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "my-skills")
