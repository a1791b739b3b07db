"""The OpenAPI description, mended where flask-openapi gets blueprints wrong."""

import json
from typing import Any

from flask_openapi import APIBlueprint, OpenAPI

from lexserver.api.models import ErrorAnswer

_ERRORS = {
    "400": "The request cannot be used.",
    "4XX": "The request was refused. With 429, `Retry-After` says how many seconds to wait.",
    "503": "The database cannot be used just now.",
    "507": "The disk is full.",
}
_SCHEMAS = "#/components/schemas/"


class DescribedApp(OpenAPI):
    def generate_spec_json(self) -> None:
        super().generate_spec_json()
        for blueprint in self.blueprints.values():
            if isinstance(blueprint, APIBlueprint):
                _keep_apart(blueprint, self.spec_json)
        for path in self.spec_json["paths"].values():
            for operation in path.values():
                _describe_errors(operation["responses"])


def _keep_apart(blueprint: APIBlueprint, description: dict[str, Any]) -> None:
    """Two features may each have a model named Entry, and only the last would be described."""
    schemas, paths = description["components"]["schemas"], description["paths"]
    own = {
        name: schema.model_dump(mode="json", by_alias=True, exclude_none=True, warnings=False)
        for name, schema in blueprint.components_schemas.items()
    }
    names = {name: blueprint.name.title() + name for name in own if own[name] != schemas[name]}

    def renamed(part: Any) -> Any:
        text = json.dumps(part)
        for old, new in names.items():
            text = text.replace(f'"{_SCHEMAS}{old}"', f'"{_SCHEMAS}{new}"')
        return json.loads(text, object_hook=_as_plain_array)

    schemas.update({names.get(name, name): renamed(schema) for name, schema in own.items()})
    paths.update({path: renamed(paths[path]) for path in blueprint.paths})


def _as_plain_array(schema: dict[str, Any]) -> dict[str, Any]:
    """A pair of numbers needs no `prefixItems`, which many tools misread."""
    if (parts := schema.get("prefixItems")) and all(part == parts[0] for part in parts):
        schema["items"] = schema.pop("prefixItems")[0]
    return schema


def _describe_errors(responses: dict[str, Any]) -> None:
    if responses.keys() <= _ERRORS.keys():
        responses["2XX"] = {"description": "OK"}
    content = {"application/json": {"schema": {"$ref": _SCHEMAS + ErrorAnswer.__name__}}}
    responses.update({status: {"description": why, "content": content} for status, why in _ERRORS.items()})
