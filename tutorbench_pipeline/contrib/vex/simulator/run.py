"""Starts a program's stacks and gives each its turn, sixty times a simulated second."""

from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import Element

from tutorbench_pipeline.contrib.vex.elements import following, is_disabled, mutation, occupant
from tutorbench_pipeline.contrib.vex.simulator.machine import MAX_STEPS, Machine, Stack, Step, Waiting
from tutorbench_pipeline.contrib.vex.simulator.outcome import Outcome, RunEndedError
from tutorbench_pipeline.contrib.vex.simulator.playground import Playground
from tutorbench_pipeline.contrib.vex.simulator.reporters import Slots, UnknownBlockError, sensor
from tutorbench_pipeline.contrib.vex.simulator.robot import TICKS_PER_S, Robot
from tutorbench_pipeline.contrib.vex.simulator.stacks import BreakError, compile_stack, names_in
from tutorbench_pipeline.contrib.vex.table import block_table
from tutorbench_pipeline.contrib.vex.workspace_xml import parse_workspace

_parse = lru_cache(maxsize=4)(parse_workspace)

Watch = Callable[[Machine], None]


def simulate(xml: str, field: Playground, seed: int = 0, watch: Watch | None = None) -> Outcome:
    """Whatever the program does, this returns: `ended` names how the run stopped.

    `watch` is called at the start, whenever time has passed, and at the end.
    """
    machine = Machine(Robot(field, seed), seed)
    outcome = machine.robot.outcome
    if watch:
        watch(machine)
    try:
        _Scheduler(_parse(xml), machine).run(round(field.seconds * TICKS_PER_S), watch)
    except RunEndedError as end:
        outcome.ended, outcome.reason = end.ending, end.reason
    except ZeroDivisionError:
        outcome.ended, outcome.reason = "error", "it divided by zero"
    except ValueError:
        outcome.ended, outcome.reason = "error", "it took the square root of a negative number"
    except RecursionError:
        outcome.ended, outcome.reason = "too_deep", "its blocks are nested too deeply"
    if watch:
        watch(machine)
    outcome.console = "".join(machine.console)
    return machine.robot.finish()


class _Event:
    """A hat that starts its stack each time that its test turns true, unless the stack is still running."""

    def __init__(self, test: Callable[[], object], stack: Stack, is_timer: bool = False) -> None:
        self.test, self.stack, self.is_timer = test, stack, is_timer
        self.was_true = not is_timer and bool(test())


class _Scheduler:
    def __init__(self, workspace: Element, machine: Machine) -> None:
        self._machine = machine
        self._stacks: list[Stack] = []
        self._events: list[_Event] = []
        unknown_hats = []
        for top in workspace.findall("block"):
            spec = block_table().blocks.get(top.attrib["type"])
            if not is_disabled(top) and (spec is None or spec.shape == "hat"):
                try:
                    self._add(top)
                except UnknownBlockError:
                    unknown_hats.append(machine.unsupported(top.attrib["type"]))
        # There is no telling when such a stack would run, so no part of the run can be trusted.
        for refuse in unknown_hats:
            refuse({})

    def run(self, last_tick: int, watch: Watch | None) -> None:
        machine, robot, stacks, events = self._machine, self._machine.robot, self._stacks, self._events
        is_shared = len(stacks) > 1
        while robot.ticks < last_tick:
            if events:
                self._watch()
            if machine.starting:
                for stack in machine.starting:
                    stack.waiting = _start(stack.body)
                machine.starting.clear()
            quiet, motion, is_idle = last_tick - robot.ticks, robot.motion, True
            for stack in stacks:
                if stack.waiting:
                    ticks = next(stack.waiting, 0)
                    if not ticks:
                        stack.waiting = None
                        continue
                    is_idle = False
                    if ticks < quiet:
                        quiet = ticks
            if is_shared or events:
                machine.steps += (len(stacks) + 4 * len(events)) // 2
                if machine.steps > MAX_STEPS:
                    raise RunEndedError("too_many_steps", f"it ran more than {MAX_STEPS:,} blocks")
                # A stack whose move another has just replaced must hear of it on the next tick.
                if events or machine.starting or robot.motion is not motion:
                    quiet = 1
            if is_idle and robot.motion is None and not machine.starting and not self._awaits_timer():
                raise RunEndedError("finished")
            robot.advance(quiet)
            if watch:
                watch(machine)

    def _watch(self) -> None:
        for event in self._events:
            is_true = bool(event.test())
            if is_true and not event.was_true and not event.stack.waiting:
                self._machine.starting.append(event.stack)
            event.was_true = is_true

    def _awaits_timer(self) -> bool:
        return any(event.is_timer and not (event.was_true and event.test()) for event in self._events)

    def _add(self, hat: Element) -> None:
        machine, block = self._machine, Slots(hat, self._machine)
        stack = Stack(compile_stack(following(hat), machine))
        match block.type:
            case "procedures_definition":
                prototype = occupant(hat.find("statement"))
                if prototype is not None:
                    names = names_in(prototype, "argumentnames")
                    machine.my_blocks[mutation(prototype, "proccode")] = (names, stack.body)
                return
            case "pg_events_when_started":
                machine.starting.append(stack)
            case "pg_events_when_broadcasted":
                machine.receivers.setdefault(block.field("BROADCAST_OPTION"), []).append(stack)
            case "pg_events_when_bumper":
                reading = sensor(block, "bumper")
                wanted = block.choice("EVENTTYPE", {"pressed": True, "released": False})
                self._events.append(_Event(lambda: reading({}) == wanted, stack))
            case "pg_events_optical_detect_object":
                reading = sensor(block, "optical_near_object")
                wanted = block.choice("OPTIONS", {"detects": True, "loses": False})
                self._events.append(_Event(lambda: reading({}) == wanted, stack))
            case "pg_events_when_timer":
                reading, seconds = sensor(block, "timer_value"), block.number("AMOUNT")
                self._events.append(_Event(lambda: float(reading({})) > seconds({}), stack, is_timer=True))
            case _:
                raise UnknownBlockError
        self._stacks.append(stack)


def _start(body: Step) -> Waiting:
    try:
        yield from body({}) or ()
    except BreakError:
        return
