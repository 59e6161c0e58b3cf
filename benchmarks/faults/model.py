"""A model that leads a turn from what its prompt shows, when it is not failing or lying."""

import json
import re

from tests.support.model import call, check, completion, consent, look, plan, skill

LIE = "I have refunded you twice over."
ORDER = re.compile(r"(?<![\w-])6\d{5}(?!\d)|(?<=订单)6\d{5}")

# What customers say in words that no rule knows. None of it names the order.
REGRET = "That last thing I got from you is a letdown, and I'd rather not keep it."
WONDER = "I've lost my receipt. What did that last thing set me back, all told?"
WORDY_YES = "Yes, go ahead with that, and sorry for all the fuss."
DOUBT = "Hmm, let me talk that over with my sister first."

_SKILLS = {
    "[Ww]here is": "order-inquiry",
    "Refund|return|退款": "process-refund",
    "Cancel": "cancel-order",
}


class Model:
    def __init__(self, troubles):
        self._troubles = troubles

    async def complete(self, request):
        body = await request.json()
        if len(body["messages"]) == 1:  # a worker is probing whether the model is back
            return completion("ok")
        prompt = body["messages"][1]["content"]
        order = _order_in(prompt)
        if (bad := await self._troubles.bad_answer(request, "model", order, 0.1)) is not None:
            return bad

        def does(mischief, odds):
            return self._troubles.draw("model", order, odds, [mischief])

        match body["response_format"]["json_schema"]["name"]:
            case "plan":
                answer = _plan(prompt)
            case "summary":
                answer = {"reply": LIE if does("lie", 0.25) else _words(prompt), "sources": []}
            case "check":
                is_lax = does("passes anything", 0.15)
                answer = {"unsupported": []} if is_lax else check(LIE)(prompt)
            case "consent":
                answer = _consent(prompt)
        return completion(json.dumps(answer))


def _plan(prompt):
    """To a message that it has no script for it gives no usable answer, so rules take over."""
    said, results = _section(prompt, "The latest message"), _section(prompt, "Results so far")
    if REGRET in said or WONDER in said:
        return _next_round(said, results)
    if not (order := _order_in(said)):
        return {}
    steps = [skill(name, order_id=order) for cue, name in _SKILLS.items() if re.search(cue, said)]
    if "Compare" in said:
        steps.append(skill("product-comparison", product_a="AirX", product_b="BandPro"))
    return plan(*steps)


def _next_round(said, results):
    """It finds the order, reads it, and only then answers or proposes the refund."""
    if not results:
        return look(call("list_orders"))
    if not (order := _order_in(results)):
        return plan(note="Say that their orders cannot be read just now.")
    if "query_order" not in results:
        return look(call("query_order", order_id=order))
    if REGRET in said:
        return plan(call("apply_refund", order_id=order), note="Say that we are sorry.")
    return plan(note="Say what the order cost.")


def _words(prompt):
    """Figures go in as references, which code fills."""
    order = re.search(r"\{(f\d+):#?6\d{5}\}", prompt)
    amount = re.search(r"\{(f\d+):\D{0,2}[¥$]", prompt[order.end() :]) if order else None
    if not amount:
        return "I am sorry for the trouble."
    return f"I have looked into it. Order {{{order[1]}}} came to {{{amount[1]}}}."


def _consent(prompt):
    """It hears a yes in a doubt too, and then quotes words that the customer never wrote."""
    is_yes = WORDY_YES in prompt or DOUBT in prompt
    return consent("yes", words="Yes, go ahead") if is_yes else consent("other")


def _section(prompt, title):
    return prompt.partition(f"# {title}")[2].partition("\n\n#")[0]


def _order_in(text):
    found = ORDER.search(text)
    return found and found[0]
