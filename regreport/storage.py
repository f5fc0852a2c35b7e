"""Marks for the fields of a record that are not stored like the rest."""

from typing import Annotated, Any, NoReturn, TypeVar

T = TypeVar("T")


class _OutsideTheSchema:
    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return handler.generate_schema(Any)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> NoReturn:
        from pydantic_core import PydanticOmit

        raise PydanticOmit


UNSTORED, WORDED = _OutsideTheSchema(), object()

# Of use only while the run lasts. It needs a default, which is what an opened file gets.
Unstored = Annotated[T, UNSTORED]
# A sentence in the report's language: empty until rendering, and no part of the fingerprint.
Worded = Annotated[str, WORDED]
