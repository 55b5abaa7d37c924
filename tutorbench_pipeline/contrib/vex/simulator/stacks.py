"""Sequences, loops, choices, My Blocks and broadcasts, compiled to steps."""

import json
from collections.abc import Callable, Iterable
from itertools import count
from xml.etree.ElementTree import Element

from tutorbench_pipeline.contrib.vex.elements import following, is_disabled, mutation, named, occupant
from tutorbench_pipeline.contrib.vex.simulator.actions import compile_action
from tutorbench_pipeline.contrib.vex.simulator.machine import (
    MAX_CALL_DEPTH,
    MAX_STEPS,
    Arguments,
    Machine,
    Step,
    Waiting,
)
from tutorbench_pipeline.contrib.vex.simulator.outcome import RunEndedError
from tutorbench_pipeline.contrib.vex.simulator.reporters import Slots, UnknownBlockError
from tutorbench_pipeline.contrib.vex.simulator.robot import TICKS_PER_S

_DEPTH = ""
"""The argument that counts My Blocks inside My Blocks. No input can have this name."""


class BreakError(Exception):
    """Leaves the nearest loop, or with none the stack."""


def compile_stack(first: Element | None, machine: Machine) -> Step:
    steps: list[Step] = []
    size = 1
    while first is not None:
        if not is_disabled(first):
            steps.append(_compile(first, machine))
            size += 1 + sum(len(value.findall(".//*[@type]")) for value in first.findall("value"))
        first = following(first)

    def run(arguments: Arguments) -> Waiting | None:
        machine.steps += size
        if machine.steps > MAX_STEPS:
            raise RunEndedError("too_many_steps", f"it ran more than {MAX_STEPS:,} blocks")
        rest = iter(steps)
        for step in rest:
            if waiting := step(arguments):
                return resume(waiting, rest, arguments)
        return None

    def resume(first: Waiting, rest: Iterable[Step], arguments: Arguments) -> Waiting:
        yield from first
        for step in rest:
            if waiting := step(arguments):
                yield from waiting

    return run


def names_in(block: Element, attribute: str) -> list[str]:
    """A My Block's `argumentids` or `argumentnames`."""
    try:
        return [str(name) for name in json.loads(mutation(block, attribute) or "[]")]
    except (ValueError, TypeError):
        raise UnknownBlockError from None


def _compile(element: Element, machine: Machine) -> Step:
    block = Slots(element, machine)
    try:
        if block.type.startswith("pg_control_"):
            return _control(element, block, block.type.removeprefix("pg_control_"))
        if block.type == "procedures_call":
            return _call(element, block)
        if block.type in ("pg_events_broadcast", "pg_events_broadcast_and_wait"):
            return _broadcast(block)
        return compile_action(block)
    except UnknownBlockError:
        return machine.unsupported(block.type)


def _control(element: Element, block: Slots, kind: str) -> Step:
    bodies, robot = named(element, "statement"), block.machine.robot

    def body(name: str = "SUBSTACK") -> Step:
        return compile_stack(occupant(bodies.get(name)), block.machine)

    def wait(arguments: Arguments) -> Waiting:
        until = robot.ticks + max(1, round(seconds(arguments) * TICKS_PER_S))
        while robot.ticks < until:
            yield until - robot.ticks

    def leave(_: Arguments) -> None:
        raise BreakError if kind == "break" else RunEndedError("stopped")

    def choose(arguments: Arguments) -> Waiting | None:
        for test, branch in branches:
            if test(arguments):
                return branch(arguments)
        return otherwise(arguments)

    match kind:
        case "wait":
            seconds = block.number("DURATION")
            return wait
        case "break" | "stop_project":
            return leave
        case "forever":
            return _loop(lambda _: count(), body())
        case "repeat":
            times = block.number("TIMES")
            return _loop(lambda arguments: range(int(times(arguments))), body())
        case "repeat_until" | "wait_until" | "while":
            test, ends_on = block.value("CONDITION"), kind != "while"
            size = sum(len(value.findall(".//*[@type]")) for value in block.inputs.values())

            def passes(arguments: Arguments) -> Iterable[None]:
                while bool(test(arguments)) != ends_on:
                    block.machine.steps += size
                    yield None

            return _loop(passes, body())
        case "if_then" | "if_then_else":
            branches, otherwise = [(block.value("CONDITION"), body())], body("SUBSTACK2")
            return choose
        case "if_elseif_else":
            numbers = [name.removeprefix("CONDITION") for name in block.inputs]
            numbers.sort(key=lambda digits: (len(digits), digits))
            branches = [(block.value(f"CONDITION{n}"), body(f"SUBSTACK{n}")) for n in numbers]
            otherwise = body("SUBSTACK_ELSE")
            return choose
    raise UnknownBlockError


def _loop(passes: Callable[[Arguments], Iterable[object]], body: Step) -> Step:
    def run(arguments: Arguments) -> Waiting:
        try:
            for _ in passes(arguments):
                if waiting := body(arguments):
                    yield from waiting
                yield 1
        except BreakError:
            return

    return run


def _call(element: Element, block: Slots) -> Step:
    machine, code = block.machine, mutation(element, "proccode")
    inputs = [block.value(name) for name in names_in(element, "argumentids")]

    def call(arguments: Arguments) -> Waiting | None:
        if code not in machine.my_blocks:
            raise RunEndedError("error", f'the My Block "{code}" is not defined')
        names, body = machine.my_blocks[code]
        depth = int(arguments.get(_DEPTH, 0)) + 1
        if depth > MAX_CALL_DEPTH:
            raise RunEndedError("too_deep", f"My Blocks ran inside each other {MAX_CALL_DEPTH} deep")
        given = {name: value(arguments) for name, value in zip(names, inputs, strict=False)}
        return body(given | {_DEPTH: depth})

    return call


def _broadcast(block: Slots) -> Step:
    machine, waits = block.machine, block.type.endswith("and_wait")
    receivers = machine.receivers.setdefault(block.field("BROADCAST_OPTION"), [])

    def until_done() -> Waiting:
        yield 1
        while any(stack.waiting for stack in receivers):
            yield 1

    def send(_: Arguments) -> Waiting | None:
        machine.steps += len(receivers)
        machine.starting += receivers
        return until_done() if waits else None

    return send
