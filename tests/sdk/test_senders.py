"""A pack's own write that an outside backend carries out."""

from dataclasses import replace

from tests.support.yard import yard_in


async def test_a_write_that_was_sent_words_its_own_outcome(open_shop, tmp_path):
    shop = replace(await open_shop(pack_path=yard_in(tmp_path)), pack="yard")
    await shop.ask([{"id": "only", "tool": "permit"}], conversation="gate")
    done = await shop.ask("yes", conversation="gate")
    assert done.reply.startswith("Your permit is at the gate.")


async def test_what_a_setback_leaves_undone_is_told_outside_a_procedure(open_shop, tmp_path):
    shop = replace(await open_shop(pack_path=yard_in(tmp_path)), pack="yard")
    steps = [{"id": "up", "tool": "lift"}, {"id": "out", "tool": "permit", "depends_on": ["up"]}]
    view = await shop.ask(steps, yes=True)
    assert "I did not go on to permit" in view.reply
    assert view.status == "partial"
