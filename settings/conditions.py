"""Conditions on settings, joined with &, | and ~. The core and both inspectors test the same ones."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Test:
    """Asks whether a setting of the same table is `word`, or without a word whether it differs from its default."""

    name: str
    word: str = ""
    is_negated: bool = False
    # A fact is a field of the core's `Facts`. An inspector cannot see it, and goes by `like` if there is one.
    is_fact: bool = False
    like: Condition | None = None


@dataclass(frozen=True)
class Condition:
    """Holds if all the tests of any alternative do. Unreal's edit conditions take that form without parentheses."""

    alternatives: tuple[tuple[Test, ...], ...]

    def __or__(self, other: Condition) -> Condition:
        every = list(dict.fromkeys(self.alternatives + other.alternatives))
        return Condition(tuple(tests for tests in every if not any(set(fewer) < set(tests) for fewer in every)))

    def __and__(self, other: Condition) -> Condition:
        joined = (tuple(dict.fromkeys(mine + theirs)) for mine in self.alternatives for theirs in other.alternatives)
        return NEVER | Condition(tuple(tests for tests in joined if not any(negated(test) in tests for test in tests)))

    def __invert__(self) -> Condition:
        return all_of([any_of([only(negated(test)) for test in tests]) for tests in self.alternatives])

    def mentions(self, name: str) -> bool:
        return any(test.name == name and not test.is_fact for tests in self.alternatives for test in tests)

    def seen_by(self, can_test: Callable[[Test], bool], facts: Mapping[str, bool]) -> Condition:
        """Gives what an inspector can test of it. The rest counts as true, so that it hides too little."""

        def seen(test: Test) -> Condition:
            if test.is_fact and test.name in facts:
                return NEVER if facts[test.name] == test.is_negated else ALWAYS
            if test.like:
                return (~test.like if test.is_negated else test.like).seen_by(can_test, facts)
            return only(test) if not test.is_fact and can_test(test) else ALWAYS

        return any_of([all_of([seen(test) for test in tests]) for tests in self.alternatives])


ALWAYS = Condition(((),))
NEVER = Condition(())


def negated(test: Test) -> Test:
    return replace(test, is_negated=not test.is_negated)


def only(test: Test) -> Condition:
    return Condition(((test,),))


def all_of(conditions: list[Condition]) -> Condition:
    return functools.reduce(operator.and_, conditions, ALWAYS)


def any_of(conditions: list[Condition]) -> Condition:
    return functools.reduce(operator.or_, conditions, NEVER)


def is_one_of(name: str, *words: str) -> Condition:
    return any_of([only(Test(name, word)) for word in words])


def given(name: str) -> Condition:
    return only(Test(name))


def fact(name: str, like: Condition | None = None) -> Condition:
    return only(Test(name, is_fact=True, like=like))
