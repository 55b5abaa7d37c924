"""Looking inside one `<block>` element."""

from xml.etree.ElementTree import Element


def named(block: Element, tag: str) -> dict[str, Element]:
    """The block's own fields, values or statements, by name."""
    return {child.get("name", ""): child for child in block.findall(tag)}


def occupant(slot: Element | None) -> Element | None:
    """What a value, statement or next holds. A block hides the shadow that it was dropped on."""
    if slot is None:
        return None
    block = slot.find("block")
    return slot.find("shadow") if block is None else block


def following(block: Element) -> Element | None:
    return occupant(block.find("next"))


def is_disabled(block: Element) -> bool:
    return block.get("disabled", "").lower() == "true" or bool(block.get("disabled-reasons"))


def mutation(block: Element, attribute: str) -> str:
    found = block.find("mutation")
    return "" if found is None else found.get(attribute, "")
