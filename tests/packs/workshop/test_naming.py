"""Which repairs a text names. A `?` marks words that the adviser is asked about."""

import pytest

from deskhand.core.language.mentions import normalise
from deskhand.importing.files import read_yaml
from deskhand.packs.workshop.demo import FOLDER
from deskhand.packs.workshop.operations import Operation
from deskhand.packs.workshop.repair_names import TAKEN, named_in
from deskhand.packs.workshop.repairs import as_text

DEMO = read_yaml(FOLDER / "workshop.yaml")
KNOWN = [
    Operation(**row, pieces=[p["quantity"] for p in DEMO["operation_parts"] if p["operation"] == row["code"]])
    for row in DEMO["operations"]
]  # fmt: skip


def names(text, known=KNOWN):
    text = normalise(text).replace("Q5", TAKEN * 2).replace("Q7", TAKEN * 2)
    return [
        as_text(one.operation.code, one.quantity)
        if one.operation and one.quantity
        else f"?{one.words}"
        for one in named_in(text, known)
    ]


@pytest.mark.parametrize("operation", KNOWN, ids=lambda operation: operation.code)
def test_an_operation_is_known_by_its_code_and_its_names(operation):
    for text in (operation.code, *operation.name.values()):
        assert set(names(text)) == {operation.code}


@pytest.mark.parametrize(
    "text",
    [
        "Replace the worn front discs and the caliper guide pins, then road test",
        "Replace the discs and pins and the car can go",
        "Replace the brakes on the Q5: discs and pins",
        "Fit new discs and pins, the customer agreed",
        "Replace the discs and pins. The clutch slips a little, but leave that",
        "Replace the discs and pins instead of the pads",
        "Replace the discs, not the pads, and the pins",
        "更换左前轮刹车盘和刹车分泵导向销、路试",
        "换刹车盘，然后导向销也换",
        "更换刹车盘和卡钳的导向销",
        "换完刹车盘后换导向销",
        "换刹车盘不换刹车片，再换导向销",
        "刹车盘导向销都换掉",
    ],
)
def test_the_words_around_a_repair_add_no_other(text):
    assert names(text) == ["brake-discs", "guide-pins"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Replace the rear brake pads", ["?rear brake pads"]),
        ("Replace the clutch disc", ["?clutch disc"]),
        ("Change the gearbox oil", ["?gearbox oil"]),
        ("Replace the oil pump", ["?oil pump"]),
        ("New key fob battery", ["?key fob battery"]),
        ("换后刹车片", ["?后刹车片"]),
        ("换机油泵", ["?机油泵"]),
        ("换钥匙电池", ["?钥匙电池"]),
        ("Replace the rear brake hose", ["?rear brake hose"]),
        ("Replace the pads and the windscreen on the Q7", ["brake-pads", "?windscreen"]),
        ("Replace the pads on the Q7, and the brake fluid", ["brake-pads", "?brake fluid"]),
        ("Replace the Q7's wipers, pads and tyres", ["?wipers", "brake-pads", "?tyres"]),
        ("Replace the pads and the tow bar", ["brake-pads", "?tow bar"]),
        ("Replace the horn and the pads", ["?horn", "brake-pads"]),
        ("换刹车片、雨刮器、电瓶", ["brake-pads", "?雨刮器", "battery"]),
        ("换雨刮和刹车片", ["?雨刮", "brake-pads"]),
        ("换刹车片和喇叭", ["brake-pads", "?喇叭"]),
        ("换刹车片，刹车油也换", ["brake-pads", "?刹车油"]),
    ],
)
def test_a_repair_that_is_not_offered_is_neither_mistaken_nor_passed_over(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Replace all four coils", "4 × ignition-coil"),
        ("All four of the coils on the Q5", "4 × ignition-coil"),
        ("Fit 3 new ignition coils", "3 × ignition-coil"),
        ("Replace both wheel bearings", "2 × wheel-bearing"),
        ("ignition coil x4", "4 × ignition-coil"),
        ("4x coil", "4 × ignition-coil"),
        ("Q5四个点火线圈都换", "4 × ignition-coil"),
        ("换2个点火线圈", "2 × ignition-coil"),
        ("Replace all four spark plugs", "spark-plugs"),
        ("Replace both discs", "brake-discs"),
        ("Replace the coil on cylinder 2", "ignition-coil"),
        ("Replace the coils", "?coils"),
        ("Replace all four pads", "?all four pads"),
        ("Replace the cylinder 2 coil", "?cylinder 2 coil"),
        ("Replace seven coils", "?seven coils"),
    ],
)
def test_a_count_is_taken_or_asked_about_and_never_dropped(text, expected):
    assert names(text) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("New front brake pads", ["A"]),
        ("Replace the rear brake pad and do the oil and filter", ["B", "C"]),
        ("Repair the windscreen", ["D"]),
        ("Replace the windscreen", ["E"]),
        ("Quote the windscreen", ["E"]),
        ("Replace the brake pads", ["?brake pads"]),
        ("Replace the oil", ["?oil"]),
        ("Zündkerzen wechseln", ["F"]),
    ],
)
def test_a_workshops_own_repairs_are_known_by_their_whole_names(text, expected):
    own = {
        "A": "Replace front brake pads",
        "B": "Rear brake pads",
        "C": "Oil and filter change",
        "D": "Repair windscreen",
        "E": "Replace windscreen",
        "F": "Zündkerzen wechseln",
    }
    known = [
        Operation(code=code, name={"en": name}, cues="", trade="", hours=1)
        for code, name in own.items()
    ]
    assert names(text, known) == expected
