"""The JSON Schemas of the config and of the stored files."""

import inspect
import re
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from regreport.config import Config
from regreport.results import Results
from regreport.results.record import GroupIndex
from regreport.results.stored import validator

_STORED = {"results": Results, "index": GroupIndex}
_COMMENTED_FIELD = re.compile(r"(?m)^    (\w+): .*?  # (.*)$")


def json_schema(file: str) -> dict[str, Any]:
    """Of `config`, `results` or `index`."""
    if file == "config":
        schema = Config.model_json_schema()
    else:
        schema = validator(_STORED[file]).json_schema(schema_generator=_DescribedByComments)
    return {"$schema": GenerateJsonSchema.schema_dialect} | schema


class _DescribedByComments(GenerateJsonSchema):
    """A field is documented once, in the comment beside it."""

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        described = super().dataclass_schema(schema)
        record = schema["cls"]
        is_generated = str(record.__doc__).startswith(f"{record.__name__}(")
        if not is_generated:
            described["description"] = inspect.getdoc(record)
        for name, comment in _COMMENTED_FIELD.findall(inspect.getsource(record)):
            if name in described["properties"]:
                described["properties"][name]["description"] = comment
        return described

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False
