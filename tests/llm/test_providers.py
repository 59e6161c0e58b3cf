import pytest
from aiohttp import web

from deskhand.llm.answers import Answer
from deskhand.llm.dialects import provider_at
from deskhand.llm.endpoint import Prompt, endpoints_for
from deskhand.llm.failures import ModelFailure
from deskhand.settings import Settings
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
        ("openai", "json_schema", {"max_completion_tokens": 1024}),
        ("dashscope", "json_object", {"max_tokens": 1024, "enable_thinking": False}),
        ("deepseek", "json_object", {"max_tokens": 1024, "thinking": {"type": "disabled"}}),
        ("ollama", "json_schema", {"max_tokens": 1024, "reasoning_effort": "none"}),
        (
            "vllm",
            "json_schema",
            {"max_tokens": 1024, "chat_template_kwargs": {"enable_thinking": False}},
        ),
        ("generic", "json_schema", {"max_tokens": 1024}),
    ],
)
async def test_each_provider_is_sent_what_it_takes_and_nothing_else(
    endpoint, model, provider, format, rest
):
    model.script("{}")
    await endpoint(model_provider=provider).complete(PROMPT, 10)
    sent = model.requests[0]
    assert "strict" not in str(sent["response_format"])
    assert sent.pop("response_format")["type"] == format
    assert sent == {"model": "m", "messages": PROMPT.messages, "temperature": 0.1, **rest}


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
        ("generic", lambda: error(400, "context_length_exceeded"), "refused"),
        ("generic", lambda: error(404), "down"),
        ("generic", lambda: completion(None, "content_filter"), "blocked"),
        ("openai", lambda: error(429, "rate_limit_exceeded"), "busy"),
        ("openai", lambda: error(429, "insufficient_quota"), "down"),
        ("openai", lambda: error(401, "Incorrect API key: sk-secret"), "down"),
        ("dashscope", lambda: error(429, "insufficient_quota"), "throttled"),
        ("dashscope", lambda: error(400, "Arrearage"), "down"),
        ("dashscope", lambda: error(400, "data_inspection_failed"), "blocked"),
        ("deepseek", lambda: error(402), "down"),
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
        Answer(text).json()
