"""Untrusted Blockly XML to a tree without namespaces."""

from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.limits import MAX_XML_DEPTH

_TOP_LEVEL = ("variables", "block", "shadow", "comment")
_USE_VEXCODE = "Use the .vrblocks file that VEXcode VR saves, or the XML in it."


class _NotAProgramError(Exception):
    pass


def parse_workspace(xml: str, path: Path | None = None, line_offset: int = 0) -> Element:
    parser = DefusedXMLParser(target=_WorkspaceBuilder(), forbid_dtd=True)
    expat = parser.parser
    try:
        parser.feed(xml)
        root: Element = parser.close()
    except ParseError as error:
        line, column = error.position
        message = (
            f"this is not valid XML: {ErrorString(error.code)} at column {column + 1}. "
            "Close every tag and write & and < as &amp; and &lt;, or save it again from VEXcode VR."
        )
    except DefusedXmlException:
        line = expat.CurrentLineNumber
        message = "a program may not have a DOCTYPE or entities. Remove the <!DOCTYPE ...> part."
    except UnicodeEncodeError as error:
        line = xml.count("\n", 0, error.start) + 1
        message = "this holds a broken character. Retype it, or save it again from VEXcode VR."
    except _NotAProgramError as error:
        line, message = expat.CurrentLineNumber, str(error)
    else:
        return root
    raise InputError.at(message, path, line + line_offset)


class _WorkspaceBuilder:
    """Checks each element as it arrives, so that a hostile file is refused before it is built."""

    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = 0
        self.data = self._tree.data
        self.close = self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        self._depth += 1
        if self._depth == 1 and tag != "xml":
            raise _NotAProgramError(
                f"this is not a block program: it starts with <{tag}>, not <xml>. {_USE_VEXCODE}"
            )
        if self._depth == 2 and tag not in _TOP_LEVEL:
            raise _NotAProgramError(
                f"this is not a block program: <{tag}> does not belong directly in <xml>. {_USE_VEXCODE}"
            )
        if self._depth > MAX_XML_DEPTH:
            raise _NotAProgramError(
                f"nested more than {MAX_XML_DEPTH:,} elements deep. Split the longest stack into My Blocks."
            )
        if tag in ("block", "shadow") and not attributes.get("type"):
            raise _NotAProgramError(f'this <{tag}> has no type. Add one, such as type="pg_drivetrain_drive".')
        self._tree.start(tag, attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition("}")[2])
