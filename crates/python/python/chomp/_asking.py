"""How a function asks its question, and how `plan` and its like capture that question instead."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ._errors import shown
from ._jobs import wait
from ._native import Question, Verify
from ._options import Options

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

#: While this is set, `ask` raises its question as a `Request`, and does no work.
capturing = ContextVar("capturing", default=False)
questions: list[object] = []


def question(function: F) -> F:
    """Marks a function whose only work is one call of `ask` or `ask_lazily`."""
    questions.append(function)
    return function


@dataclass
class Request(BaseException):
    """What a function was about to ask. It leaves that function as an exception."""

    question: Question | Verify
    options: Options


def request_of(function: Callable[..., object], /, *arguments: Any, **keywords: Any) -> Request:
    """The question that a call would put, with its arguments checked and no work done."""
    if any(function is known for known in questions):
        # The flag is set in a copy, so that Ctrl-C cannot leave it set for later calls.
        context = copy_context()
        context.run(capturing.set, True)
        try:
            context.run(function, *arguments, **keywords)
        except Request as request:
            return request
    name = getattr(function, "__name__", None) or shown(function)
    raise ValueError(f"this takes a question such as chomp.count, not {name}")


def question_of(
    function: Callable[..., object], /, *arguments: Any, **keywords: Any
) -> tuple[Question, Options]:
    """The same, for a function that does more with a question than plan it."""
    request = request_of(function, *arguments, **keywords)
    if not isinstance(request.question, Question):
        raise ValueError("this takes a question such as chomp.count, not verify")
    return request.question, request.options


def ask(question: Question | Verify, options: Options) -> Any:
    if capturing.get():
        raise Request(question, options)
    return wait(question.answer, options)


def ask_lazily(question: Question, options: Options, convert: Callable[[Any], T]) -> Iterator[T]:
    """For an answer that is a listing, whose items each go through `convert`."""
    found = ask(question, options)
    if isinstance(found, dict):
        return iter(list(map(convert, found.items())))
    found.convert_by(convert)
    return cast("Iterator[T]", found)
