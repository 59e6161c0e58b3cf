"""Ruling on a recorded case again, under another policy."""

from pydantic import ValidationError

from deskhand import Json, Replay, Settings, Verdict
from deskhand.packs.store.policy.figures import Policy, policy_for
from deskhand.packs.store.policy.rules import RETURNS, Case, is_credited, may_keep, rule_on
from deskhand.packs.store.records.pricing import ZERO, Return, Sum
from deskhand.sdk.money import exact

# A backend or the goods' receipt adds these gates to what the policy allows, and none lifts them.
_BACKEND_RULES = (
    "live_backend",
    "turned_down_before",
    "refunded_elsewhere",
    "refunded_meanwhile",
    "not_as_described",
)


def replay_under(settings: Settings) -> Replay:
    policy = policy_for(settings)

    def replay(verdict: Verdict) -> Verdict | None:
        try:
            case = Case(**verdict.inputs)
        except ValidationError:  # a backend's own write, which this policy does not cover
            return None
        case = _under(case, policy)
        ruling = rule_on(case, policy)
        changes = {"to_customer": case.to_customer, **_terms(verdict, case, policy)}
        if not (ruling.outcome == "allow" and verdict.rule in _BACKEND_RULES):
            changes |= {"outcome": ruling.outcome, "rule": ruling.rule}
        return verdict.model_copy(update=changes)

    return replay


def _under(case: Case, policy: Policy) -> Case:
    """Without what the policy of its day put into it."""
    worth = max(ZERO, case.to_customer) if case.worth is None else case.worth
    changes: Json = {"worth": worth}
    if case.obstacle == "credit_impossible" and policy.returns.store_credit != "only":
        changes["obstacle"] = None
    if case.kind in ("refund", "cancel_units"):
        units = Return(
            currency=case.currency,
            worth=Sum(worth),
            left=case.paid - case.refunded,
            owed=-case.parts.get("owed", ZERO),
            worth_before=case.worth_before,
            shipping=case.shipping,
            is_unwanted=case.kind == "refund" and case.cause != "fault",
            is_all_faulty=case.is_all_faulty,
        )
        changes["to_customer"] = exact(units.under(policy.charges).total, case.currency)
    return case.model_copy(update=changes)


def _terms(verdict: Verdict, case: Case, policy: Policy) -> Json:
    """Where the money would go, and who would pay for a parcel that is waited for."""
    is_waited_for = policy.returns.refund_when == "received" and not may_keep(case, policy)
    is_awaited = case.kind in RETURNS and is_waited_for
    payer = policy.return_parcel_payer(is_faulty=case.cause == "fault") if is_awaited else None
    refund_to = "store_credit" if is_credited(case, policy) else None
    return {
        "effect": verdict.effect | {"refund_to": refund_to},
        "inputs": verdict.inputs | {"return_paid_by": payer},
    }
