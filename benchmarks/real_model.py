"""How often a real model plans a request right: `python benchmarks/real_model.py`.

It asks the demo shop, in a scratch home, with the model in your settings and the planner forced on.
Requests that came out right only because rules took over from the model are counted apart. With the
argument `react`, it runs the cases for ReAct instead.
"""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import yaml
from dotenv import load_dotenv

HERE = Path(__file__).resolve().parent
# The case file holds the customer's orders, so a model may answer without these, or with them.
OPTIONAL = {"query_order", "query_logistics", "list_orders", "query_customer", "search_products"}
OF_THE_SHOP = re.compile(
    r"DESKHAND_(?!MODEL|FALLBACK|EMBEDDING|CACHE)|DATABASE_URL|TEMPORAL_|SHOPIFY_|WOOCOMMERCE_"
)


def deskhand(*arguments):
    command = [sys.executable, HERE.parent / "starter.py", *arguments, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def is_right(case, view):
    calls = case.get("calls", {})
    ran = [s for s in view["steps"] if s["status"] != "skipped" and s["tool"] not in OPTIONAL]
    given = {tool: str([step["args"] for step in ran if step["tool"] == tool]) for tool in calls}
    tools = {step["tool"] for step in ran}
    return (
        view["status"] in case.get("status", ["answered"])
        and (tools >= set(calls) if case.get("mode") == "react" else tools == set(calls))
        and all(word in given[tool] for tool, words in calls.items() for word in words)
        and all(words in view["reply"] for words in case.get("says", []))
    )


def main():
    load_dotenv(".env", encoding="utf-8-sig")
    for name in list(filter(OF_THE_SHOP.match, os.environ)):
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["DESKHAND_HOME"] = str(Path(scratch) / "home")
        try:
            run_cases()
        finally:
            deskhand("down")


def run_cases():
    if not deskhand("up", "--demo")["worker"]["model"]:
        sys.exit("Set DESKHAND_MODEL and OPENAI_BASE_URL first.")
    cases = yaml.safe_load((HERE / "real_model.yaml").read_text(encoding="utf-8"))
    [mode] = sys.argv[1:] or ["plan"]
    cases, counts = [case for case in cases if case.get("mode", "plan") == mode], Counter()
    for case in cases:
        began = time.monotonic()
        view = deskhand(
            "ask", case["message"], "--customer", "c1001", "--mode", mode, "--wait", "3600"
        )
        usage, seconds = view["usage"], time.monotonic() - began
        is_unaided = view["route"]["layer"] == "model"
        verdict = "wrong" if not is_right(case, view) else "right" if is_unaided else "helped"
        counts[verdict] += 1
        cost = f"{seconds:4.0f} s {usage['model_calls']} calls {usage['tokens']:6} tokens"
        print(f"{verdict:6} {cost} {view['request_id']} {case['message']}", flush=True)
    print(f"Of {len(cases)}: {dict(counts)}")


if __name__ == "__main__":
    main()
