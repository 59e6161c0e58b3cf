import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.errors import InvalidPlan
from deskhand.core.plans.plan import Plan
from deskhand.core.plans.validation import validate
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings
from tests.support.lab import Lab, step

REGISTRY = Registry(Settings(), [Lab().pack])
ORDER = {"id": "order", "tool": "query_order", "args": {"order_id": "1"}}


def check(steps, pack="store"):
    return validate(Plan.parse({"steps": steps}).steps, REGISTRY[pack].toolbox)


def parcel(reference, **more):
    return {"id": "parcel", "tool": "query_logistics", "args": {"tracking_no": reference}, **more}


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ([], "at least 1 item"),
        ([{**ORDER, "tool": "launch"}], "unknown tool 'launch'; use one of"),
        ([{"id": "a", "skill": "order-enquiry"}], "did you mean 'order-inquiry'"),
        ([{"id": "a"}], "either `tool` or `skill`"),
        ([{**ORDER, "args": {}}], "bad argument 'order_id': Field required"),
        ([{**ORDER, "args": {"order_id": ["1"]}}], "bad argument 'order_id'"),
        ([{**ORDER, "args": {"order_id": "1", "customer_id": "c2"}}], "no argument 'customer_id'"),
        ([{"id": "a", "skill": "order-inquiry"}], "needs the argument 'order_id'"),
        ([{"id": "a", "skill": "small-talk"}], "no steps to run"),
        ([{**ORDER, "on_failure": "retry"}], "'skip', 'stop' or 'replan'"),
        ([{**ORDER, "dependsOn": []}], "'dependsOn'; did you mean 'depends_on'"),
        ([ORDER, ORDER], "'order' is used by 2 steps"),
        ([parcel("$order.tracking_no")], "there is no step 'order'"),
        (
            [ORDER, parcel("$order.tracking")],
            "dangling reference \\$order.tracking: .* has .*tracking_no",
        ),
        ([ORDER, parcel("$order.items.sku")], "dangling"),
        ([ORDER, parcel("$item.skew", for_each="$order.items")], r"dangling reference \$item.skew"),
        ([ORDER, parcel("$item.sku")], "there is no step 'item'"),
        ([ORDER, parcel("x", depends_on=["odrer"])], "'odrer', which is not a step"),
        ([ORDER, parcel("x", when={"ref": "$order.status"})], "one of equals"),
        ([ORDER, parcel("x", when={"ref": "$ghost.status", "equals": 1})], "no step 'ghost'"),
        ([ORDER, parcel("$order.items[0].sku")], "malformed reference"),
        ([ORDER, parcel(["$order.status"] * 33)], "more than 32 references"),
        ([parcel("$parcel.tracking_no")], "cycle: parcel → parcel"),
        ([{**ORDER, "args": {"order_id": "x" * 70_000}}], "larger than 64,000 bytes"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(steps, problem):
    with pytest.raises(InvalidPlan, match=problem):
        check(steps)


@pytest.mark.parametrize("budget", [-1, 0, "NaN", "Infinity", "lots", "1e30"])
def test_a_budget_is_a_finite_positive_amount(budget):
    with pytest.raises(InvalidPlan, match="budget"):
        check(
            [
                {
                    "id": "a",
                    "tool": "recommend_bundle",
                    "args": {"base_product": "x", "budget": budget},
                }
            ]
        )


def test_a_skill_with_a_wrong_argument_is_miscalled_and_not_merely_too_much():
    args = {"product_a": "AirX", "product_b": "BandPro", "cheap": True}
    with pytest.raises(InvalidPlan, match="has no argument 'cheap'") as raised:
        check([{"id": "pick", "skill": "product-comparison", "args": args}])
    assert raised.value.miscalled == ["compare_products"]


def test_every_problem_is_reported_at_once():
    with pytest.raises(InvalidPlan) as refusal:
        check([{**ORDER, "args": {}}, parcel("$nowhere.x"), {"id": "c", "tool": "nope"}])
    assert len(refusal.value.problems) == 3


def test_a_skill_expands_into_its_recipe_and_its_id_names_the_first_step():
    tasks = check(
        [
            {"id": "o", "skill": "order-inquiry", "args": {"order_id": 88231}},
            parcel("$o.tracking_no"),
        ]
    )
    assert [(task.id, task.after) for task in tasks] == [
        ("o", []),
        ("o_parcel", ["o"]),
        ("parcel", ["o"]),
    ]
    assert tasks[0].args == {"order_id": "88231"}
    assert tasks[0].keep == ["status", "tracking_no"]


@st.composite
def graphs(draw):
    """Each step's dependencies, among the steps before it."""
    size = draw(st.integers(1, 12))
    return [draw(st.sets(st.integers(0, n - 1))) if n else set() for n in range(size)]


def steps_for(graph):
    return [step(f"s{n}", [f"$s{m}.value" for m in sorted(needs)]) for n, needs in enumerate(graph)]


@given(graphs(), st.randoms(use_true_random=False))
def test_any_acyclic_plan_is_accepted_in_any_order_with_exactly_its_dependencies(graph, random):
    steps = steps_for(graph)
    random.shuffle(steps)
    after = {task.id: set(task.after) for task in check(steps, "lab")}
    assert after == {f"s{n}": {f"s{m}" for m in needs} for n, needs in enumerate(graph)}


@given(graphs(), st.data())
def test_any_cycle_is_refused(graph, data):
    ring = data.draw(st.lists(st.integers(0, len(graph) - 1), min_size=1, unique=True))
    for one, following in zip(ring, [*ring[1:], ring[0]], strict=True):
        graph[one] = graph[one] | {following}
    with pytest.raises(InvalidPlan, match="cycle"):
        check(steps_for(graph), "lab")


WORDS = st.sampled_from(
    ["a", "b", "$a", "$a.items.*", "$item.x", "$slots", "$slots.x", "$$", "", "\x00"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["ref", "equals", "all", "order_id", "tracking", "x"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=6,
)
STEPS = st.fixed_dictionaries(
    {"id": st.sampled_from(["a", "b", "item"])},
    optional={
        "tool": st.just("query_order"),
        "skill": st.just("order-inquiry"),
        "args": st.fixed_dictionaries({"order_id": JSON}, optional={"tracking": JSON}),
        "when": JSON,
        "for_each": JSON,
    },
)


@given(st.lists(STEPS, max_size=3) | JSON)
def test_anything_is_either_refused_cleanly_or_runnable(steps):
    try:
        tasks = check(steps)
    except InvalidPlan as refusal:
        problems = refusal.problems
    else:
        problems = None
        assert all(set(task.after) <= {other.id for other in tasks} for task in tasks)
    assert problems != []
