"""Telling a model the shape of its answer, and of a tool's arguments."""

from typing import Any

from pydantic import BaseModel

from deskhand.core.json_refs import pointed_at
from deskhand.core.model import Json


def schema_of(shape: type[BaseModel]) -> Json:
    schema: Json = _portable(shape.model_json_schema())
    return schema


def object_of(required: Json, **optional: Json) -> Json:
    return {
        "type": "object",
        "properties": required | optional,
        "required": list(required),
        "additionalProperties": False,
    }


def array_of(items: Json) -> Json:
    return {"type": "array", "items": items}


def sketch(schema: Json, document: Json) -> str:
    """A type in a few characters: `[text]`, `red|blue`, `{sku, count}`. Plain text is left unsaid."""
    if "$ref" in schema:
        return sketch(pointed_at(schema["$ref"], document) or {}, {})
    if "anyOf" in schema:
        kinds = (sketch(one, document) for one in schema["anyOf"] if one.get("type") != "null")
        return next(kinds, "")
    if "enum" in schema:
        return "|".join(str(value) for value in schema["enum"] if value)
    match schema.get("type"):
        case "array":
            return f"[{sketch(schema.get('items', {}), document) or 'text'}]"
        case "object":
            fields = (described(name, one) for name, one in schema.get("properties", {}).items())
            return f"{{{', '.join(fields)}}}"
        case "number" | "integer" | "boolean" as kind:
            return str(kind)
    return ""


def described(text: str, schema: Json | bool) -> str:
    """With what the field's author says of it. A whole schema may be just `true`."""
    description = isinstance(schema, dict) and schema.get("description")
    return f"{text} /* {description} */" if description else text


def _portable(schema: Any) -> Any:
    """Without the keywords that llama.cpp's grammars choke on. Validation applies them anyway."""
    if isinstance(schema, dict):
        is_names = all(isinstance(value, dict) for value in schema.values())
        dropped = () if is_names else ("title", "pattern", "maxLength", "maxItems")
        return {key: _portable(value) for key, value in schema.items() if key not in dropped}
    return [_portable(item) for item in schema] if isinstance(schema, list) else schema
