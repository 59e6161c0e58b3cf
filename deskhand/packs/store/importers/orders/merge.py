"""Joining what a newer file says of an order with what is stored, and what was done to it here.

The file's facts win, except where that would forget a refund or undo a write. Each such exception
is a conflict, which says what the file has and what stands. All of this is pure.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import product
from uuid import UUID

from deskhand import Json, Verdict
from deskhand.packs.store.importers.orders.listing import (
    LINES_MONEY,
    ORDERS_MONEY,
    Listing,
    net_price,
    paired,
    price_of_goods,
    sum_of,
    units_by_sku,
    units_used,
)
from deskhand.packs.store.records.effects import against_payment, lines_in
from deskhand.packs.store.records.pricing import ZERO
from deskhand.sdk.money import exact
from deskhand.sdk.text import headline

_UNFINISHED = UUID(int=0)  # the fingerprint of no file, so that the next import looks again


@dataclass(frozen=True)
class DoneHere:
    kinds: Collection[str]  # of the writes
    ledger: Sequence[Json]
    # What staff have been asked to do. A file can show it before they report it, and it is entered.
    tasks: Sequence[Verdict] = ()

    @property
    def balance(self) -> Decimal:
        return sum((entry["to_customer"] for entry in self.ledger), ZERO)

    def paid_out(self, *, by_the_shop: bool) -> list[Decimal]:
        """What the shop's own system paid is in its later files. The rest may not be."""
        return [
            entry["to_customer"]
            for entry in self.ledger
            if entry["to_customer"] > 0 and (entry["carried_out_by"] != "deskhand") == by_the_shop
        ]


@dataclass
class Merge:
    stored: Listing
    listed: Listing
    done: DoneHere
    unsaid: Collection[str]
    conflicts: list[str] = field(default_factory=list)

    def result(self) -> Listing:
        order = self._newer(self.stored.order, self.listed.order)
        order["order_id"] = self.stored.order["order_id"]
        lines, facts = self._goods(order)
        order |= facts
        order |= self._refunds(order["paid"])
        order |= self._progress(order)
        return Listing(order, lines)

    def _goods(self, order: Json) -> tuple[list[Json], Json]:
        """Its lines, and what was charged and paid for them."""
        if self._file_has_a_tasks_changes():
            self._conflict("that its goods have changed", "report its open task, and import again")
            money = {fact: self.stored.order[fact] for fact in (*ORDERS_MONEY, "paid")}
            return self.stored.lines, money | {"fingerprint": _UNFINISHED}
        has_changes = self._file_has_our_changes
        if has_changes and not self.done.ledger and "exchange" not in self.done.kinds:
            # It was changed before any money moved, so the file's lines are what was paid for.
            lines, has_changes = self._numbered(self.listed.lines), False
        else:
            has_changes = has_changes or self._file_has_our_total()
            lines = self._lines(keep_prices=has_changes)
        return lines, self._as_first_ordered() if has_changes else self._totals(order, lines)

    def _newer(self, stored: Json, listed: Json) -> Json:
        """A new total that adds up shows that the file has left out none of the order's money."""
        order, total = self.listed.order, self.stored.order["listed_total"]
        is_whole = order["has_total"] and order["adds_up"] and order["listed_total"] != total
        unsaid = {*self.unsaid} - {*ORDERS_MONEY, *LINES_MONEY} if is_whole else self.unsaid
        # A figure can come from another column than its own, as an order's discount can.
        return stored | {
            fact: value
            for fact, value in listed.items()
            if fact in stored and (fact not in unsaid or (value and isinstance(value, Decimal)))
        }

    def _conflict(self, says: str, stands: str) -> None:
        self.conflicts.append(f"the file says {says}; {stands}.")

    def _money(self, amount: Decimal) -> str:
        currency = self.listed.order["currency"]
        return f"{exact(amount, currency)} {currency}"

    # Lines

    @cached_property
    def _file_has_our_changes(self) -> bool:
        """Whether it lists the goods as they are after swaps and cancellations made here."""
        lines, listed = self.stored.lines, units_by_sku(self.listed.lines)
        if listed == units_by_sku(line for line in lines if line["came_for"] is None):
            return False
        gone = ((), ("swapped", "cancelled"), ("swapped", "cancelled", "refunded"))
        return any(listed == units_by_sku(lines, less) for less in gone)

    def _file_has_our_total(self) -> bool:
        """Whether its total is that after swaps and cancellations made here, whatever its goods."""
        if not any(line["swapped"] or line["cancelled"] for line in self.stored.lines):
            return False
        total = self.listed.order["listed_total"]
        return bool(total == self.stored.bill().total != self._first_total())

    def _file_has_a_tasks_changes(self) -> bool:
        if not any(lines_in(task.effect) for task in self.done.tasks):
            return False
        listed = units_by_sku(self.listed.lines)
        as_ordered = units_by_sku(line for line in self.stored.lines if line["came_for"] is None)
        return listed != as_ordered and not self._file_has_our_changes

    @cached_property
    def _pairs(self) -> tuple[list[tuple[Json, Json | None]], list[Json]]:
        """A task names a SKU and not a line, so staff may have refunded another line of it."""
        pairs, further = paired(self.stored.lines, [dict(line) for line in self.listed.lines])
        tasks = [task for task in self.done.tasks if "swaps" not in task.effect]
        ours = sum((lines_in(task.effect) for task in tasks), Counter[int]())
        ours += Counter({n["line"]: n["refunded"] + n["cancelled"] for n in self.stored.lines})
        if not ours or self.done.paid_out(by_the_shop=False):
            return pairs, further
        money = sum([*self.done.paid_out(by_the_shop=True), *map(against_payment, tasks)], ZERO)
        known = self.stored.order["refunded_elsewhere"]
        is_our_money = self.listed.order["refunded"] - money in (0, known)

        def unshown(old: Json, new: Json) -> int:
            due = min(new["quantity"], ours[old["line"]] + old["refunded_elsewhere"])
            return int(due - new["refunded_elsewhere"])

        both = [(old, new) for old, new in pairs if new]
        for (old, new), (other, its) in product([p for p in both if ours[p[0]["line"]]], both):
            if old["sku"] == other["sku"] and (is_our_money or net_price(new) == net_price(its)):
                moved = max(0, min(unshown(old, new), -unshown(other, its)))
                new["refunded_elsewhere"] += moved
                its["refunded_elsewhere"] -= moved
        return pairs, further

    def _lines(self, *, keep_prices: bool) -> list[Json]:
        pairs, further = self._pairs
        lines: dict[int, Json] = {}
        for old, new in pairs:
            if new is not None:
                lines[old["line"]] = self._line(
                    old, new, keep_prices or old["came_for"] is not None
                )
            elif old["came_for"] is not None:
                lines[old["line"]] = old | {"is_sent": lines[old["came_for"]]["is_sent"]}
            elif units_used(old) or old["refunded_elsewhere"]:
                lines[old["line"]] = old | {"is_sent": None}
                if not keep_prices:
                    self._conflict(f"nothing of {old['name']}", "its line stays, as it was changed")
        return [*lines.values(), *self._numbered(further)]

    def _numbered(self, further: Sequence[Json]) -> list[Json]:
        """After all stored lines, so that a number in an open offer never means other goods."""
        last = max((line["line"] for line in self.stored.lines), default=0)
        unused = {"refunded": 0, "swapped": 0, "cancelled": 0, "came_for": None}
        return [unused | line | {"line": last + n} for n, line in enumerate(further, 1)]

    def _line(self, old: Json, new: Json, keep_price: bool) -> Json:
        line = self._newer(old, new) | {"line": old["line"]}
        if keep_price:
            line |= {fact: old[fact] for fact in LINES_MONEY}
        if units_used(old) and old["came_for"] is None and not self._file_has_our_changes:
            self._compare(old, line)
        line["quantity"] = max(line["quantity"], units_used(old) + old["refunded_elsewhere"])
        in_file = 0 if self.done.paid_out(by_the_shop=False) else old["refunded"] + old["cancelled"]
        elsewhere = min(new["refunded_elsewhere"] - in_file, line["quantity"] - units_used(old))
        line["refunded_elsewhere"] = max(old["refunded_elsewhere"], elsewhere)
        if (
            "refunded_units" not in self.unsaid
            and new["refunded_elsewhere"] < old["refunded_elsewhere"]
        ):
            self._conflict(
                f"that {new['refunded_elsewhere']} of {old['name']} were refunded",
                f"an earlier file's {old['refunded_elsewhere']} stands",
            )
        return line

    def _compare(self, old: Json, new: Json) -> None:
        """Of a line that was refunded, swapped or cancelled here."""
        name, was, now = old["name"], net_price(old), net_price(new)
        if new["quantity"] < units_used(old):
            self._conflict(
                f"{new['quantity']} of {name}", f"the {units_used(old)} changed here stand"
            )
        if abs(was - now) >= Decimal("0.01"):
            self._conflict(
                f"that {name} cost {self._money(now)}",
                f"that stands from now on, and what was settled here at {self._money(was)} is not redone",
            )
        was_sent = self.listed.order["status"] in ("shipped", "delivered")
        was_sent = was_sent if new["is_sent"] is None else new["is_sent"]
        stopped = old["cancelled"] + (old["swapped"] if "change" in self.done.kinds else 0)
        if was_sent and stopped and new["quantity"] > old["quantity"] - stopped:
            self._conflict(f"that {name} was sent", "its change or cancellation here stands")

    # Money

    def _totals(self, order: Json, lines: Sequence[Json]) -> Json:
        stored, total, paid = (
            self.stored.order,
            order["listed_total"],
            self.listed.order["stated_paid"],
        )
        if "listed_total" in self.unsaid and stored["paid"]:
            was_summed = total is None and stored["paid"] == sum_of(stored, self.stored.lines)
            if not was_summed:  # then an earlier file gave the total
                total = stored["paid"] if total is None else total
                paid = stored["paid"] if paid is None else paid
        due = max(ZERO, sum_of(order, lines)) if total is None else total
        paid = due if paid is None else paid
        return {"listed_total": total, "extras": due - price_of_goods(lines), "paid": paid}

    def _as_first_ordered(self) -> Json:
        """The ledger has the difference that our changes made, so it must not count again."""
        stored, paid = self.stored.order, self.listed.order["paid"]
        moved = [(entry["kind"], entry["to_customer"]) for entry in self.done.ledger]
        if paid == stored["paid"] - sum(min(ZERO, amount) for _, amount in moved):
            paid = stored["paid"]  # the file has all that came in, with nothing taken off
        else:
            uncharged = sum(line["surcharge"] for line in self.stored.lines)
            uncharged += sum(amount for kind, amount in moved if kind in ("change", "exchange"))
            most = self._first_total() + max(ZERO, uncharged)
            paid = paid and max(ZERO, min(most, paid + self.done.balance))
        return {fact: stored[fact] for fact in ORDERS_MONEY} | {"paid": paid}

    def _first_total(self) -> Decimal:
        stored = self.stored.order
        return Decimal(
            stored["listed_total"] or price_of_goods(self.stored.lines) + stored["extras"]
        )

    def _refunds(self, paid: Decimal) -> Json:
        known, listed = self.stored.order["refunded_elsewhere"], self.listed.order["refunded"]
        if paid < (gone := known + self.done.balance):
            self._conflict(
                f"that {self._money(paid)} was paid",
                f"{self._money(gone)} has gone back already, so nothing more can be refunded",
            )
            paid = gone
        says = f"that {self._money(listed)} was refunded"
        in_shop = self.done.paid_out(by_the_shop=True)
        elsewhere = max(known, min(self._listed_besides(in_shop), paid - self.done.balance))
        for task in (task for task in self.done.tasks if task.to_customer > 0):
            due = against_payment(task)
            is_shown = elsewhere - Decimal(task.inputs["refunded_elsewhere"]) == due
            if not is_shown and due > paid - self.done.balance - elsewhere:
                self._conflict(says, f"too little is left for the open task: {_plain(task)}")
            elif elsewhere > known:
                self._conflict(says, f"see that the open task is not paid again: {_plain(task)}")
        only_here = sum(self.done.paid_out(by_the_shop=False), ZERO)
        stands = f"{self._money(elsewhere + sum(in_shop) + only_here)} stands as refunded"
        if only_here and elsewhere > known:
            self._conflict(says, f"with the {self._money(only_here)} refunded here, {stands}")
        elif "refunded_money" not in self.unsaid and listed < elsewhere + sum(in_shop):
            self._conflict(says, stands)
        most = max(self.stored.order["listed_refunded"], min(listed, paid))
        return {"paid": paid, "refunded_elsewhere": elsewhere, "listed_refunded": most}

    def _listed_besides(self, ours: Sequence[Decimal]) -> Decimal:
        """What the file shows of other refunds than these, which the shop made for Deskhand."""
        listed: Decimal = self.listed.order["refunded"]
        if self._names_other_units():
            return listed
        if listed < self.stored.order["listed_refunded"]:
            return ZERO  # an earlier file's larger figure has all of this in it
        for amount in ours:
            if amount <= listed:  # otherwise the file is older than this refund
                listed -= amount
        return listed

    def _names_other_units(self) -> bool:
        """Whether the file says which units were refunded, and none of them was refunded here."""
        pairs, _ = self._pairs
        named = [old for old, new in pairs if new and new["refunded_elsewhere"]]
        is_all_by_line = {entry["kind"] for entry in self.done.ledger} <= {"refund"}
        return bool(named) and is_all_by_line and not any(old["refunded"] for old in named)

    # Status and address

    def _progress(self, order: Json) -> Json:
        stored, kinds, status = self.stored.order, self.done.kinds, order["status"]
        kept: Json = {}
        if "cancel" in kinds and stored["status"] == "cancelled":
            kept["status"] = self._after_cancelling(order)
        elif {"refund", "exchange"} & {*kinds}:
            kept["delivered_at"] = order["delivered_at"] or stored["delivered_at"]
            if status != stored["status"] and status in ("pending", "shipped"):
                kept["status"] = stored["status"]
                self._conflict(status, f"it stays {stored['status']}, as goods were returned here")
        if status in ("shipped", "delivered") and stored["status"] == "pending":
            for task in self.done.tasks:
                self._conflict(status, f"that stands, though staff still have open: {_plain(task)}")
        if "address" in kinds:
            kept["address"] = stored["address"]
            if order["address"] and not stored["address"]:
                self._conflict("where it went", "that address was erased, and stays so")
            elif order["address"] not in (None, stored["address"]):
                self._conflict(
                    f"that it goes to {order['address']!r}",
                    f"{stored['address']!r}, which was given here, stands",
                )
        return kept

    def _after_cancelling(self, order: Json) -> str:
        status: str = order["status"]
        if status in ("shipped", "delivered"):
            if not any(entry["kind"] == "cancel" for entry in self.done.ledger):
                self._conflict(status, "that stands, though it was cancelled here while unpaid")
                return status
            self._conflict(status, "it was cancelled and refunded here, and stays cancelled")
        elif (left := order["paid"] - order["refunded_elsewhere"] - self.done.balance) > 0:
            self._conflict(
                f"that {self._money(order['paid'])} was paid",
                f"it was cancelled here and stays so, and the customer is owed {self._money(left)}",
            )
        return "cancelled"


def _plain(task: Verdict) -> str:
    return headline(task.summary)
