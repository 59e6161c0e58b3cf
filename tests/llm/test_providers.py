import pytest
from aiohttp import web

from deskhand.llm.answers import Completion
from deskhand.llm.dialects import provider_at
from deskhand.llm.endpoint import endpoints_for
from deskhand.llm.failures import ModelFailure
from deskhand.llm.prompt import Prompt
from deskhand.settings import Settings, load_settings
from tests.support.model import completion, error

PROMPT = Prompt("plan", [{"role": "user", "content": "JSON, please"}], {"type": "object"})


@pytest.fixture
async def endpoint(model):
    opened = []

    def open_one(**settings):
        opened.extend(endpoints_for(Settings(model="m", OPENAI_BASE_URL=model.url, **settings)))
        return opened[-1]

    yield open_one
    for one in opened:
        await one.close()


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        ("https://api.openai.com/v1", "openai"),
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "dashscope"),
        ("https://ws-1.ap-southeast-1.maas.aliyuncs.com/compatible-mode/v1", "dashscope"),
        ("https://mine.openai.azure.com/openai/v1", "openai"),
        ("https://api.anthropic.com/v1/", "anthropic"),
        ("https://generativelanguage.googleapis.com/v1beta/openai/", "gemini"),
        ("https://api.deepseek.com", "deepseek"),
        ("http://localhost:11434/v1", "ollama"),
        ("http://localhost:8000/v1", "generic"),
    ],
)
def test_the_provider_is_known_by_its_address(url, provider):
    assert provider_at(url) == provider


@pytest.mark.parametrize(
    ("provider", "format", "rest"),
    [
        ("openai", "json_schema", {"max_completion_tokens": 8192, "reasoning_effort": "low"}),
        ("anthropic", None, {"max_tokens": 8192}),
        ("gemini", "json_schema", {"max_tokens": 8192, "reasoning_effort": "low"}),
        ("dashscope", "json_object", {"max_tokens": 8192, "enable_thinking": False}),
        ("deepseek", "json_object", {"max_tokens": 8192, "thinking": {"type": "disabled"}}),
        ("ollama", "json_schema", {"max_tokens": 2048, "reasoning_effort": "none"}),
        (
            "vllm",
            "json_schema",
            {"max_tokens": 2048, "chat_template_kwargs": {"enable_thinking": False}},
        ),
        ("generic", "json_schema", {"max_tokens": 8192}),
    ],
)
async def test_each_provider_is_sent_what_it_takes_and_nothing_else(
    endpoint, model, provider, format, rest
):
    model.script("{}")
    await endpoint(model_provider=provider).complete(PROMPT, 10)
    sent = model.requests[0]
    assert "strict" not in str(sent)
    assert sent.pop("response_format", {}).get("type") == format
    assert sent == {"model": "m", "messages": PROMPT.messages, "temperature": 0.1, **rest}


@pytest.mark.parametrize(
    ("context", "size", "read", "is_cut"),
    [
        (4096, 20_000, 2050, True),
        (4096, 18_000, 4096, True),
        (4096, 14_000, 3600, False),
        (8192, 20_000, 300, False),  # the rest was cached
        (None, 20_000, 2050, False),  # an old release does not say
    ],
)
async def test_an_answer_to_a_prompt_that_ollama_cut_is_not_used(
    endpoint, model, context, size, read, is_cut
):
    model.loaded = [{"name": "other:8b", "context_length": 1}, {"name": "m:latest", "context_length": context}]  # fmt: skip
    model.script(completion("{}", usage=(read, 2)))
    prompt = Prompt("plan", [{"role": "user", "content": "x" * size}], {"type": "object"})
    asking = endpoint(model_provider="ollama").complete(prompt, 10)
    if is_cut:
        with pytest.raises(ModelFailure, match="OLLAMA_CONTEXT_LENGTH"):
            await asking
    else:
        assert (await asking).text == "{}"


async def test_settings_override_the_dialect_and_unset_ones_are_left_out(endpoint, model):
    model.script("{}")
    await endpoint(
        model_provider="deepseek", model_temperature="none", model_extra_body={"seed": 1},
        model_max_tokens_field="max_completion_tokens", model_format="json_schema",
    ).complete(PROMPT, 10)  # fmt: skip
    assert set(model.requests[0]) == {
        "model",
        "messages",
        "max_completion_tokens",
        "response_format",
        "seed",
    }


def test_the_setting_for_native_tool_calls_is_harmless(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = load_settings()
    monkeypatch.setenv("DESKHAND_MODEL_TOOL_CALLS", "native")
    assert load_settings() == usual


async def test_a_refused_parameter_is_dropped_and_stays_dropped(endpoint, model):
    model.script(
        error(400, "This response_format type is unavailable now"),
        error(400, "Unsupported value: 'temperature' does not support 0.1"),
        error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        "{}",
        "{}",
    )
    opened = endpoint()
    await opened.complete(PROMPT, 10)
    await opened.complete(PROMPT, 10)
    assert model.requests[-1]["response_format"] == {"type": "json_object"}
    assert set(model.requests[-1]) == {
        "model",
        "messages",
        "max_completion_tokens",
        "response_format",
    }


@pytest.mark.parametrize(
    ("provider", "response", "kind"),
    [
        ("generic", lambda: web.json_response({"error": {"message": "overloaded"}}), "busy"),
        ("generic", lambda: web.json_response({"choices": []}), "busy"),
        (
            "generic",
            lambda: web.Response(text="<html>Gateway</html>", content_type="text/html"),
            "busy",
        ),
        (
            "generic",
            lambda: web.Response(text='{"choices": [{"mess', content_type="application/json"),
            "busy",
        ),
        ("generic", lambda: web.json_response([{"error": {"code": 503}}], status=503), "busy"),
        ("generic", lambda: error(400, "invalid_request_error"), "refused"),
        ("generic", lambda: error(404), "down"),
        ("generic", lambda: completion(None, "content_filter"), "blocked"),
        ("openai", lambda: error(429, "rate_limit_exceeded"), "busy"),
        ("openai", lambda: error(429, "insufficient_quota"), "down"),
        ("openai", lambda: error(401, "Incorrect API key: sk-secret"), "down"),
        ("dashscope", lambda: error(429, "insufficient_quota"), "throttled"),
        ("dashscope", lambda: error(400, "Arrearage"), "down"),
        ("dashscope", lambda: error(400, "data_inspection_failed"), "blocked"),
        ("deepseek", lambda: error(402), "down"),
        ("openai", lambda: error(429, "Rate limit reached on tokens per min (TPM)"), "throttled"),
        ("gemini", lambda: error(429, "GenerateRequestsPerMinutePerProject"), "throttled"),
        ("gemini", lambda: error(429, "GenerateRequestsPerDayPerProject"), "busy"),
        (
            "gemini",
            lambda: web.json_response({"choices": [{"finish_reason": "content_filter: OTHER"}]}),
            "blocked",
        ),
    ],
)
async def test_failures_are_sorted_and_the_client_never_retries(
    endpoint, model, provider, response, kind
):
    model.script(response())
    with pytest.raises(ModelFailure) as failure:
        await endpoint(model_provider=provider).complete(PROMPT, 10)
    assert failure.value.kind == kind
    assert "secret" not in failure.value.detail


@pytest.mark.parametrize(
    ("complaint", "kind", "cause"),
    [
        ("Your credit balance is too low to access the Anthropic API.", "down", "no credit"),
        ("You have reached your specified API usage limits.", "down", "no credit"),
        ("API key not valid. Please pass a valid API key.", "down", "key was refused"),
        ("API key expired. Please renew the API key.", "down", "key was refused"),
        ("Incorrect API key provided: xa***", "down", "key was refused"),
        ("Model Not Exist", "down", "no such model"),
        ("Content Exists Risk", "blocked", "moderation"),
        ("The request was rejected because it was considered high risk", "blocked", "moderation"),
    ],
)
async def test_what_comes_as_a_plain_400_is_told_apart(endpoint, model, complaint, kind, cause):
    model.script(web.json_response([{"error": {"message": complaint}}], status=400))
    with pytest.raises(ModelFailure, match=cause) as failure:
        await endpoint().complete(PROMPT, 10)
    assert failure.value.kind == kind


@pytest.mark.parametrize(
    ("provider", "switch", "complaint"),
    [
        ("openai", "reasoning_effort", "Unrecognized request argument supplied: reasoning_effort"),
        ("gemini", "reasoning_effort", "Thinking level is not supported for this model."),
        ("dashscope", "enable_thinking", "The value of enable_thinking is restricted to True."),
    ],
)
async def test_a_refused_reasoning_switch_is_dropped(endpoint, model, provider, switch, complaint):
    model.script(error(400, complaint), "{}", "{}")
    opened = endpoint(model_provider=provider)
    await opened.complete(PROMPT, 10)
    await opened.complete(PROMPT, 10)
    assert [switch in sent for sent in model.requests] == [True, False, False]


async def test_the_operators_own_body_is_never_dropped(endpoint, model):
    model.script(error(400, "Unrecognized request argument supplied: reasoning_effort"))
    opened = endpoint(model_provider="openai", model_extra_body={"reasoning_effort": "high"})
    with pytest.raises(ModelFailure, match="extra body"):
        await opened.complete(PROMPT, 10)


@pytest.mark.parametrize(
    ("complaint", "next_limit"),
    [
        ("max_tokens is too large: 8192. This model supports at most 4096 tokens", 4096),
        ("Range of max_tokens should be [1, 4096]", 4096),
        ("'max_tokens' or 'max_completion_tokens' is too large: maximum context length", 8192),
    ],
)
async def test_the_limit_is_lowered_for_good_only_if_no_prompt_could_have_it(
    endpoint, model, complaint, next_limit
):
    model.script(error(400, complaint), "{}", "{}")
    opened = endpoint()
    await opened.complete(PROMPT, 10)
    await opened.complete(PROMPT, 10)
    assert [sent["max_tokens"] for sent in model.requests] == [8192, 4096, next_limit]


@pytest.mark.parametrize(
    ("complaint", "tries", "remedy"),
    [("context_length_exceeded", 5, "a context of"), ("max_completion_tokens", 2, "a chat model")],
)
async def test_adapting_comes_to_an_end(endpoint, model, complaint, tries, remedy):
    model.script(*(error(400, complaint) for _ in range(tries)))
    with pytest.raises(ModelFailure, match=remedy):
        await endpoint().complete(PROMPT, 10)


async def test_the_fallback_has_a_dialect_and_a_key_of_its_own(endpoint, model, second_model):
    second_model.script("{}")
    fallback = endpoint(
        model_provider="ollama", model_max_tokens=300, model_extra_body={"seed": 1},
        OPENAI_API_KEY="first", fallback_model="f", fallback_base_url=second_model.url,
    )  # fmt: skip
    await fallback.complete(PROMPT, 10)
    [sent] = second_model.requests
    assert (sent["max_tokens"], {"seed", "reasoning_effort"} & set(sent)) == (8192, set())
    assert "first" not in second_model.headers[0]["Authorization"]


@pytest.mark.parametrize("content", [None, "", "<think>Let me see"])
async def test_an_answer_starved_by_reasoning_is_a_failure_that_was_paid_for(
    endpoint, model, content
):
    model.script(completion(content, "length", usage=(900, 8192)))
    with pytest.raises(ModelFailure, match="Raise the limit") as failure:
        await endpoint().complete(PROMPT, 10)
    assert failure.value.tokens == (900, 8192)


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [("Your credit balance is too low", "no credit"), ("Content Exists Risk", "moderation")],
)
async def test_the_operator_is_warned_and_the_customer_is_answered(
    open_shop, model, caplog, complaint, cause
):
    model.script(error(400, complaint))
    view = await (await open_shop(model=model)).ask("Could you write me a limerick?")
    assert view.reply
    assert cause in view.usage.model_errors[0]
    assert any(cause in r.getMessage() for r in caplog.records if r.levelname == "WARNING")


async def test_the_operator_is_warned_of_an_answer_that_stays_invalid(open_shop, model, caplog):
    answer = {"steps": [{"tool": "limerick", "args": {}}], "then": "answer"}
    model.script(answer, answer)
    view = await (await open_shop(model=model)).ask("Could you write me a limerick?")
    assert view.reply
    warnings = [r.getMessage() for r in caplog.records if r.levelname == "WARNING"]
    assert any("plan was rejected twice" in warning for warning in warnings)
    assert not any("limerick" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "1500", "Retry-After": "9"}, 1.5),
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"Retry-After": "soon"}, None),
    ],
)
async def test_retry_after_is_read_in_each_of_its_forms(endpoint, model, headers, seconds):
    model.script(error(429, headers=headers))
    with pytest.raises(ModelFailure) as failure:
        await endpoint().complete(PROMPT, 10)
    assert failure.value.retry_after == seconds


@pytest.mark.parametrize(
    "content",
    [
        '{"a": 1}',
        'Here you are {as asked}:\n```json\n{"a": 1}\n```\nAnything else?',
        '<think>Perhaps {"a": 2}?</think>{"a": 1}',
        'Perhaps {"a": 2}?</think>\n{"a": 1}',
        '{"a\\u0000": 1}',
        [{"type": "text", "text": '{"a": 1}'}],
    ],
)
async def test_the_object_is_found_and_reasoning_is_dropped(endpoint, model, content):
    model.script(
        completion(content, usage=None, reasoning_content='{"a": 3}', reasoning='{"a": 4}')
    )
    answer = await endpoint().complete(PROMPT, 10)
    assert (answer.json(), answer.prompt_tokens) == ({"a": 1}, None)


@pytest.mark.parametrize("text", ["", "no JSON", '{"steps": [{"tool": "x"}', '{"a":' + "[" * 5000])
def test_half_an_object_is_not_mistaken_for_a_whole_one(text):
    with pytest.raises(ValueError, match="JSON"):
        Completion(text).json()
