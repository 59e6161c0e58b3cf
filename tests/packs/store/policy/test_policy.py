from datetime import datetime
from decimal import Decimal

import pytest

from deskhand.core.errors import InvalidInput
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.policy.reasons import REASONS, reason_in, says_opened
from deskhand.packs.store.policy.rules import Case, Goods, rule_on
from deskhand.settings import Settings

POLICY = policy_for(Settings())
LATE = "2026-06-30T00:00+08:00"


def ruling(asked_at="2026-06-23T10:00+08:00", category="speaker", opened=None, **changes):
    usual = {
        "kind": "refund", "status": "delivered", "delivered_at": "2026-06-22T00:30+08:00",
        "timezone": "Asia/Shanghai", "to_customer": 299, "paid": 2000, "currency": "CNY",
    }  # fmt: skip
    goods = [Goods(sku="x", category=category, opened=opened)]
    return rule_on(
        Case(**{**usual, **changes}, asked_at=datetime.fromisoformat(asked_at), goods=goods), POLICY
    )


@pytest.mark.parametrize(
    ("case", "outcome", "rule"),
    [
        ({"asked_at": "2026-06-22T00:31+08:00"}, "allow", "no_reason"),
        ({"asked_at": "2026-06-29T23:59+08:00"}, "allow", "no_reason"),
        ({"asked_at": LATE}, "refuse", "past_window"),
        ({"asked_at": "2026-06-29T16:00+00:00"}, "refuse", "past_window"),
        ({"asked_at": LATE, "cause": "fault"}, "refuse", "repair_instead"),
        ({"asked_at": "2027-06-22T23:59+08:00", "cause": "fault"}, "refuse", "repair_instead"),
        ({"asked_at": "2027-06-23T00:00+08:00", "cause": "fault"}, "refuse", "past_warranty"),
        ({"category": "Earphones", "opened": True}, "refuse", "excluded_opened"),
        ({"category": "earphones", "opened": True, "cause": "fault"}, "allow", "faulty"),
        ({"cause": "damage"}, "supervisor", "customer_damage"),
        ({"delivered_at": None}, "supervisor", "unknown_delivery_date"),
        ({"to_customer": "500.00"}, "allow", "no_reason"),
        ({"to_customer": "500.01"}, "supervisor", "above_limit"),
        ({"to_customer": 299, "refunded": "201.01"}, "supervisor", "above_limit"),
        ({"to_customer": 100, "currency": "USD"}, "allow", "no_reason"),
        ({"to_customer": "100.01", "currency": "USD"}, "supervisor", "above_limit"),
        ({"refunded": 1800}, "refuse", "more_than_paid"),
        ({"status": "shipped"}, "refuse", "not_delivered"),
        ({"kind": "exchange", "to_customer": -900, "refunded": 900}, "allow", "no_reason"),
        ({"kind": "exchange", "is_like_for_like": True}, "refuse", "same_item"),
        ({"kind": "exchange", "is_like_for_like": True, "cause": "fault"}, "allow", "faulty"),
        ({"kind": "cancel", "status": "pending", "to_customer": 699}, "supervisor", "above_limit"),
        ({"kind": "cancel", "status": "shipped"}, "refuse", "not_pending"),
        ({"kind": "cancel"}, "refuse", "return_instead"),
        ({"kind": "address"}, "refuse", "not_pending"),
        ({"kind": "exchange", "status": "pending"}, "refuse", "change_instead"),
        ({"kind": "change"}, "refuse", "exchange_instead"),
        ({"kind": "cancel_units", "status": "pending"}, "allow", "cancel_units"),
        ({"doubt": "damage"}, "supervisor", "possible_damage"),
        ({"asked_at": LATE, "doubt": "damage"}, "refuse", "past_window"),
        ({"asked_at": LATE, "cause": "fault", "reason": "wrong_item"}, "refuse", "past_window"),
    ],
)
def test_the_rules_at_their_boundaries(case, outcome, rule):
    found = ruling(**case)
    assert (found.outcome, found.rule) == (outcome, rule)


@pytest.mark.parametrize(
    ("category", "opened", "provided"),
    [
        ("earphones", None, [("x", "opened")]),
        ("earphones", False, []),
        ("phone", True, [("x", "activated")]),
    ],
)
def test_what_is_not_known_becomes_a_condition(category, opened, provided):
    assert ruling(category=category, opened=opened).provided == provided


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        *((reason, reason) for reason in REASONS),
        ("No longer needed.", "not_wanted"),
        ("I changed my mind", "not_wanted"),
        ("不想要了", "not_wanted"),
        ("it is broken", "faulty"),
        ("because it won’t charge", "faulty"),
        ("坏了", "faulty"),
        ("you sent the wrong item", "wrong_item"),
        ("it arrived damaged", "arrived_damaged"),
        ("I dropped it", "damaged_by_customer"),
        ("不小心摔坏了", "damaged_by_customer"),
        ("it's not broken, I just don't like it", None),
        ("the seal is broken", None),
        ("is it broken?", None),
        ("my nephew broke it", None),
        ("I dropped it and now it's broken", None),
        ("the price dropped", None),
        ("没有质量问题", None),
        ("快递摔坏了", None),
        ("", None),
    ],
)
def test_only_a_whole_phrase_that_can_mean_nothing_else_is_a_reason(words, reason):
    assert reason_in(words) == reason


@pytest.mark.parametrize(
    ("reason", "opened"),
    [
        ("I have opened it", True),
        ("已经拆封了", True),
        ("it hasn't been opened", False),
        ("never been opened", False),
        ("没有拆过", False),
    ],
)
def test_the_customers_word_on_opening_is_heard(reason, opened):
    assert says_opened(reason) is opened


def policy_from(folder, text, encoding="utf-8"):
    (folder / "policy.toml").write_text(text, encoding)
    return policy_for(Settings(policy=folder / "policy.toml"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_shops_file_overrides_only_what_it_names(tmp_path, encoding):
    edited = policy_from(tmp_path, "# 限额\r\n[limits]\r\nusd = 19.99\r\ncny = 800\r\n", encoding)
    assert [edited.limit_for(code) for code in ("USD", "CNY", "EUR")] == [
        Decimal("19.99"),
        800,
        100,
    ]
    assert edited.returns == POLICY.returns
    assert edited.version != POLICY.version == policy_from(tmp_path, "# only a comment").version


def test_a_table_that_is_written_in_two_letter_cases_keeps_the_terms_of_both(tmp_path):
    edited = policy_from(tmp_path, "[Returns]\ndays = 45\n[returns.excluded]\nhats = 'always'")
    assert (edited.returns.days, edited.exclusion_for("Hats")) == (45, "always")


def test_a_shops_own_limit_for_other_currencies_holds_for_all_that_it_does_not_name(tmp_path):
    edited = policy_from(tmp_path, "[limits]\nOther = 2000\nUSD = 50")
    assert [edited.limit_for(code) for code in ("CNY", "EUR", "USD")] == [2000, 2000, 50]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[writes]\ncarried_out_by = 'robots'", "writes.carried_out_by"),
        ("[returns]\nday = 3", "returns: unknown key 'day'; did you mean 'days'"),
        ("[limits]\nCNY = -1", "limits.CNY"),
        ("[limits]\nCNY = nan", "finite"),
        ("[limits]\nRMB = 800", "limits.RMB: it is no currency's code"),
        ("[limits", "TOML"),
    ],
)
def test_a_mistake_in_the_policy_is_named(tmp_path, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        policy_from(tmp_path, text)
