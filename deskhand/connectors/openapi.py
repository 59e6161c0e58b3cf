"""Reading the operations of an OpenAPI 3 document."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from deskhand.connectors.backend import Operation
from deskhand.connectors.schemas import resolved
from deskhand.connectors.styles import Parameter
from deskhand.core.json_refs import pointed_at
from deskhand.core.model import Json
from deskhand.importing.files import load_yaml

HEADER = "header."  # names a header that the document leaves out

_METHODS = ("get", "post", "put", "patch", "delete")
_PLACES = ("path", "query", "header", "cookie")
_FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True, kw_only=True)
class Route(Operation):
    """Its parameters and the properties of its body share one set of names."""

    method: str
    path: str
    server: str | None  # if it has one of its own
    places: dict[str, list[Parameter]]
    body_type: str | None
    unusable_body: str | None = None  # its type, if it is of none that can be sent

    @property
    def is_form(self) -> bool:
        return self.body_type == _FORM

    def takes(self, name: str) -> bool:
        return name.startswith(HEADER) or super().takes(name)

    def not_taken(self, name: str) -> str:
        if self.unusable_body:
            return (
                f"{self.name} cannot be sent {name!r}: its body is {self.unusable_body}, "
                "and only JSON and URL-encoded forms are supported"
            )
        return super().not_taken(name)

    def placed(self, arguments: Json, place: str) -> Iterator[tuple[str, Any, Parameter]]:
        """The arguments that go there, and how each is spelled."""
        for name, value in arguments.items():
            unlisted = Parameter.described("header" if name.startswith(HEADER) else "body", {})
            for parameter in self.places.get(name, [unlisted]):
                if parameter.place == place:
                    yield name.removeprefix(HEADER), value, parameter

    def pairs(self, arguments: Json, place: str) -> list[str]:
        placed = self.placed(arguments, place)
        return [pair for name, value, how in placed for pair in how.pairs(name, value)]


@dataclass(frozen=True)
class Document:
    routes: dict[str, Route]  # by `operationId`, and by "GET /orders/{id}"
    server: str

    @classmethod
    def parse(cls, text: str) -> "Document":
        """Raises `ValueError`."""
        try:
            document = json.loads(text) if text.lstrip()[:1] == "{" else load_yaml(text)
        except (ValueError, RecursionError):
            raise ValueError("it is neither JSON nor YAML") from None
        if not isinstance(document, dict) or not str(document.get("openapi")).startswith("3"):
            raise ValueError("it is not OpenAPI 3 (convert Swagger 2 first)")
        try:
            return cls(_routes(document), _server(document) or "/")
        except (AttributeError, KeyError, TypeError):
            raise ValueError("its `paths` or `servers` are malformed") from None


def _server(part: Json) -> str | None:
    if not part.get("servers"):
        return None
    server = part["servers"][0]
    url: str = server.get("url", "/")
    for name, variable in server.get("variables", {}).items():
        url = url.replace(f"{{{name}}}", str(variable["default"]))
    return url


def _routes(document: Json) -> dict[str, Route]:
    routes: dict[str, Route] = {}
    for path, written in document["paths"].items():
        item = _followed(written, document) if path.startswith("/") else {}
        for method in (method for method in _METHODS if method in item):
            route = _route(method.upper(), path, item, document)
            routes |= dict.fromkeys((route.name, f"{route.method} {path}"), route)
    return routes


def _route(method: str, path: str, item: Json, document: Json) -> Route:
    operation = item[method.lower()]
    content = _followed(operation.get("requestBody", {}), document).get("content", {})
    usable = (kind for kind in content if "json" in kind or kind == _FORM)
    body_type = min(usable, key=lambda kind: kind == _FORM, default=None)
    body = resolved(content[body_type].get("schema", {}), document) if body_type else {}
    schemas = {k: one for k, one in body.get("properties", {}).items() if not one.get("readOnly")}
    required = set(body.get("required", [])) & schemas.keys()
    encodings = content[body_type].get("encoding", {}) if body_type else {}
    places = {name: [Parameter.described("body", encodings.get(name, {}))] for name in schemas}
    listed = [
        _followed(one, document) for part in (item, operation) for one in part.get("parameters", [])
    ]
    # The operation's own replace those of its path.
    parameters = {(one["name"], one["in"]): one for one in listed if one.get("in") in _PLACES}
    for (name, place), parameter in parameters.items():
        holder = next(iter(parameter.get("content", {}).values()), parameter)
        schemas.setdefault(name, resolved(holder.get("schema"), document))
        places.setdefault(name, []).append(Parameter.described(place, parameter))
        required |= {name} if parameter.get("required") or place == "path" else set()
    return Route(
        name=operation.get("operationId") or f"{method} {path}",
        parameters=schemas,
        required=required,
        takes_any=bool(body_type and not body.get("properties")),
        method=method,
        path=path,
        server=_server(operation) or _server(item),
        places=places,
        body_type=body_type,
        unusable_body=None if body_type else next(iter(content), None),
    )


def _followed(part: Any, document: Json) -> Any:
    return (pointed_at(part["$ref"], document) or {}) if "$ref" in part else part
