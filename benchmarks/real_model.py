"""How often a real model plans a request right: `python benchmarks/real_model.py`.

It asks the demo shop, with the model in your settings and the planner forced on. A request
counts only if the model's own plan was right, not if the rules had to answer in its place.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent


def deskhand(*arguments):
    command = [sys.executable, HERE.parent / "starter.py", *arguments, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def is_right(case, view):
    calls = case.get("calls", {})
    ran = [s for s in view["steps"] if s["status"] != "skipped" and s["tool"] != "query_logistics"]
    given = {tool: str([step["args"] for step in ran if step["tool"] == tool]) for tool in calls}
    return (
        view["status"] == case.get("status", "answered")
        and {step["tool"] for step in ran} == set(calls)
        and all(word in given[tool] for tool, words in calls.items() for word in words)
        and all(words in view["reply"] for words in case.get("says", []))
    )


def main():
    if not deskhand("up", "--demo")["worker"]["model"]:
        sys.exit("Set DESKHAND_MODEL and OPENAI_BASE_URL first.")
    cases = yaml.safe_load((HERE / "real_model.yaml").read_text(encoding="utf-8"))
    by_model = by_rules = 0
    for case in cases:
        began = time.monotonic()
        view = deskhand("ask", case["message"], "--customer", "c1001", "--mode", "plan")
        right, layer = is_right(case, view), view["route"]["layer"]
        by_model += right and layer == "model"
        by_rules += right and layer != "model"
        verdict, seconds = "right" if right else "WRONG", time.monotonic() - began
        print(
            f"{verdict} {layer:5} {seconds:4.0f} s {view['request_id']} {case['message']}",
            flush=True,
        )
    print(
        f"{by_model} of {len(cases)} planned right by the model; {by_rules} more answered by rules"
    )


if __name__ == "__main__":
    main()
