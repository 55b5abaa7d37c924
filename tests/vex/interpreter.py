"""Runs the blocks that the coral_reef suite uses. Any other block is an error.

It reads the XML that tutors get with a parser of its own, so that a fault in the listing cannot hide one
in a program. Each `yield` is one tick of the playground.
"""

from dataclasses import dataclass, field

from defusedxml.ElementTree import fromstring

from tests.vex.playground import BATTERY_S, NOTHING_FOUND_MM, Motion, Playground, shortest_turn

_SIGNS = {"fwd": 1, "rev": -1, "right": 1, "left": -1}


@dataclass
class Node:
    type: str
    fields: dict = field(default_factory=dict)
    inputs: dict = field(default_factory=dict)
    bodies: dict = field(default_factory=dict)


def parse_stacks(xml):
    return [_stack(top) for top in fromstring(xml).findall("{*}block")]


def _stack(element):
    nodes = []
    while element is not None:
        nodes.append(_node(element))
        element = element.find("{*}next/{*}block")
    return nodes


def _node(element):
    node = Node(element.get("type"))
    node.fields = {child.get("name"): child.text for child in element.findall("{*}field")}
    # A block that covers a shadow comes after it.
    node.inputs = {child.get("name"): _node(child[-1]) for child in element.findall("{*}value")}
    node.bodies = {child.get("name"): _stack(child[-1]) for child in element.findall("{*}statement")}
    for mutation in element.findall("{*}mutation"):
        node.fields |= mutation.attrib
    return node


def run(stacks, seconds=BATTERY_S, **layout):
    """The playground after the program has had `seconds`, or has hit the coral."""
    world = Playground(**layout)
    robot = _Robot(world, stacks)
    threads = [robot.run(stack[1:]) for stack in stacks if stack[0].type == "pg_events_when_started"]
    while world.seconds < seconds and not world.has_crashed:
        for thread in threads:
            next(thread, None)
        world.tick()
    return world


class _Robot:
    def __init__(self, world, stacks):
        self.world = world
        self.my_blocks = {
            stack[0].bodies["custom_block"][0].fields["proccode"]: stack[1:]
            for stack in stacks
            if stack[0].type == "procedures_definition"
        }

    def run(self, nodes):
        for node in nodes:
            if node.type.startswith("pg_drivetrain_"):
                yield from self._drivetrain(node)
            elif node.type.startswith("pg_control_"):
                yield from self._control(node)
            elif node.type == "procedures_call":
                yield from self.run(self.my_blocks[node.fields["proccode"]])
            elif node.type == "pg_looks_print":
                self.world.printed.append(self._input(node, "DATA"))
            elif node.type != "pg_magnet_set_magnet_state":  # by the assignment, it has no effect
                raise NotImplementedError(node.type)

    def _drivetrain(self, node):
        world = self.world
        sign = _SIGNS.get(node.fields.get("DIRECTION") or node.fields.get("TURNDIRECTION"))
        match node.type.removeprefix("pg_drivetrain_"):
            case "set_drive_velocity":
                world.velocity = self._input(node, "VELOCITY")
            case "drive":
                world.motion = Motion(False, sign)
            case "turn":
                world.motion = Motion(True, sign)
            case "drive_for":
                assert node.fields["UNITS"] == "mm"
                yield from self._move_by(node, False, sign * self._input(node, "AMOUNT"))
            case "turn_for":
                yield from self._move_by(node, True, sign * self._input(node, "AMOUNT"))
            case "turn_to_heading":
                degrees = shortest_turn(world.heading, self._input(node, "HEADING"))
                yield from self._move_by(node, True, degrees)
            case _:
                raise NotImplementedError(node.type)

    def _move_by(self, node, is_turn, amount):
        if is_turn:
            self.world.turns.append(round(amount))
        motion = self.world.motion = Motion(is_turn, 1 if amount > 0 else -1, abs(amount))
        while node.fields.get("anddontwait_mutator") != "true" and self.world.motion is motion:
            yield

    def _control(self, node):
        body = node.bodies.get("SUBSTACK", [])
        match node.type.removeprefix("pg_control_"):
            case "forever":
                while True:
                    yield from self._one_pass(body)
            case "repeat":
                for _ in range(int(self._input(node, "TIMES"))):
                    yield from self._one_pass(body)
            case "repeat_until" | "wait_until":
                while not self._input(node, "CONDITION"):
                    yield from self._one_pass(body)
            case "if_then" | "if_then_else":
                yield from self.run(
                    body if self._input(node, "CONDITION") else node.bodies.get("SUBSTACK2", [])
                )
            case _:
                raise NotImplementedError(node.type)

    def _one_pass(self, body):
        yield from self.run(body)
        yield

    def _input(self, parent, name):
        node, world = parent.inputs[name], self.world
        match node.type, node.fields:
            case "math_number" | "math_whole_number", {"NUM": number}:
                return float(number)
            case "text", {"TEXT": text}:
                return text
            case "pg_sensing_optical_color", {"OPTICAL": "downeye", "COLORS": "blue"}:
                return world.sees_blue()
            case "pg_sensing_optical_near_object", {"OPTICAL": "fronteye"}:
                return world.is_near_trash()
            case "pg_sensing_distance_found", _:
                return world.distance() < NOTHING_FOUND_MM
            case "pg_sensing_distance_distance", {"UNITS": "mm"}:
                return world.distance()
            case "pg_operator_less_than", _:
                return self._input(node, "OPERAND1") < self._input(node, "OPERAND2")
            case "pg_operator_greater_than", _:
                return self._input(node, "OPERAND1") > self._input(node, "OPERAND2")
            case "pg_operator_random", _:
                return world.random.randint(int(self._input(node, "FROM")), int(self._input(node, "TO")))
        raise NotImplementedError(node)
