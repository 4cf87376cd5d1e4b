"""The syntax that BIF, DSC, NET and DNE share: `head { statement; statement; }`, with comments and strings.

Comments are dropped and each string becomes one plain word first, so that everything after is `str.split`.
That reads a table several times faster than a parser that makes a token of each number, and never recurses.
"""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from itertools import islice

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import quoted
from engine.formats.networks.parsed import damaged, one_line
from engine.formats.networks.syntax.shared.slips import given_twice

STRING = "\x02"  # begins the word that stands for a string
C_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
ESCAPED_STRING = r'"(?:[^"\\]++|\\.)*+(?:"|\\?\Z)'

_BLOCK = "{}"  # stands for a block in its parent's body
_DEEPEST = 50
_MOST_BRACES = 200 * limits.NODES
_STRING_WORD = re.compile(rf" ?{STRING}(\d+) ?")
_NODE_OR_TABLE = re.compile(
    r"^[ \t]*+((?:node|variable)[ \t]++[^\s=][^\n=]*+|(?:potential|probability)\s*+\(.*)\Z", re.M
)
_ASSIGNMENT = re.compile(r"([\w.$-]++)\s*+[=:]")


@dataclass(frozen=True)
class Value:
    text: str = ""
    line: int = 0

    def __bool__(self) -> bool:
        return bool(self.text.strip())


@dataclass
class Block:
    head: str  # the text before the opening brace, back to the last semicolon or brace
    line: int  # of the opening brace
    body: str = ""
    blocks: list["Block"] = field(default_factory=list)

    def statements(self) -> Iterator[Value]:
        """All but the heads of inner blocks."""
        line = self.line
        for found in re.finditer("[^;]+", self.body):
            text = found[0].lstrip()
            line += found[0].count("\n")
            if text and not text.endswith(_BLOCK):
                yield Value(text, line - text.count("\n"))

    def inner(self, keyword: str) -> list["Block"]:
        return [block for block in self.blocks if block.keyword == keyword]

    @property
    def keyword(self) -> str:
        return "".join(self.head.split(maxsplit=1)[:1]).lower()


class Source:
    """A file's blocks and strings. `lexemes` matches each of its comments and strings."""

    def __init__(self, text: str, lexemes: re.Pattern[str], unescape: Callable[[str], str] = str) -> None:
        numbers: dict[str, int] = {}

        def mask(found: re.Match[str]) -> str:
            lexeme = found[0]
            if lexeme[0] == '"' and (len(lexeme) == 1 or lexeme[-1] != '"'):
                raise _unclosed_string(text, lexemes)
            if lexeme.startswith("/*") and not lexeme.endswith("*/"):
                line = text.count("\n", 0, found.start()) + 1
                raise damaged(line, "a comment that starts with “/*” is never closed, or the file is cut short")
            word = f" {STRING}{numbers.setdefault(lexeme, len(numbers))} " if lexeme[0] == '"' else " "
            return word + "\n" * lexeme.count("\n")

        text = text.replace(STRING, " ")
        masked = lexemes.sub(mask, text) if any(mark in text for mark in '"/%') else text
        self._strings, self._unescape = list(numbers), unescape
        self.root = _block_tree(masked)

    def word(self, word: str) -> str:
        """The string that a word stands for, or else the word."""
        return self._unescape(self._strings[int(word[1:])][1:-1]) if word.startswith(STRING) else word

    def words(self, text: str) -> list[str]:
        return [self.word(word) for word in text.replace(",", " ").split()]

    def text(self, value: Value | str) -> str:
        """With every string put back, without its quotes."""
        text = value if isinstance(value, str) else value.text
        if STRING not in text:
            return text.strip()
        return _STRING_WORD.sub(lambda found: self.word(STRING + found[1]), text.strip())

    def items(self, value: Value) -> str:
        """What is between a list's outer brackets."""
        text = value.text.strip()
        if text and not (text.startswith("(") and text.endswith(")")):
            raise self.unexpected(value)
        refuse_curly_quotes(text, value.line)
        return text[1:-1]

    def refuse_nested(self, block: Block) -> None:
        """A node or table that was pasted before another's closing brace would go unseen."""
        for inner in block.blocks:
            if head := _NODE_OR_TABLE.search(inner.head):
                name = quoted(self.text(head[1].replace(STRING, f" {STRING}")))
                raise damaged(inner.line, f"{name} lies inside another node or table, so move it past that one’s “}}”")

    def attributes(self, block: Block, once: Container[str] = (), formulas: tuple[str, ...] = ()) -> dict[str, Value]:
        """A block of `name = value;`, by lower-case name.

        Those in `once` may not come again with another value. Only `formulas` may hold a further equals sign.
        """
        found: dict[str, Value] = {}
        for statement in block.statements():
            if not (name := _ASSIGNMENT.match(statement.text)):
                raise self.unexpected(statement)
            value = Value(statement.text[name.end() :], statement.line + name[0].count("\n"))
            if "=" in value.text and name[1] not in formulas:
                raise damaged(statement.line, f"a semicolon or quotation mark is missing after {quoted(name[1])}")
            if (key := name[1].lower()) in found and key in once and found[key].text.split() != value.text.split():
                raise given_twice(statement.line, name[1])
            found[key] = value
        return found

    def unexpected(self, where: Value | Block) -> UserError:
        text = where.text if isinstance(where, Value) else where.head or "{"
        return damaged(where.line, f"{quoted(one_line(self.text(text[:200])))} makes no sense there")


def refuse_curly_quotes(names: str, line: int) -> None:
    """Word processors put them in. They would become part of the names, and hold no words together."""
    if "“" in names and re.search(r"(?<![^\s,(])“", names):
        raise damaged(line, 'the list has curly quotation marks, where it needs straight ones (")')


def _unclosed_string(text: str, lexemes: re.Pattern[str]) -> UserError:
    """One lost quote turns every later string inside out, so blame the first that runs past its line."""
    strings = (found for found in lexemes.finditer(text) if found[0][0] == '"')
    start = next((found.start() for found in strings if re.search(r"[^\\]\n", found[0])), len(text))
    return damaged(text.count("\n", 0, start) + 1, "a quotation mark is never closed")


def _braces(text: str) -> list[int]:
    """One search for each kind is several times faster than one for both."""
    places = [found.start() for brace in (r"\{", r"\}") for found in islice(re.finditer(brace, text), _MOST_BRACES)]
    if len(places) >= _MOST_BRACES:
        raise TooLarge(f"It has more parts than {limits.NODES:,} nodes, the limit, could have. Split it up.")
    return sorted(places)


def _block_tree(text: str) -> Block:
    stack: list[tuple[Block, list[str]]] = [(Block("", 1), [])]  # the open blocks, and their bodies so far
    line, start = 1, 0
    for place in _braces(text):
        piece, start = text[start:place], place + 1
        line += piece.count("\n")
        stack[-1][1].append(piece)
        if text[place] == "{":
            stack.append((Block(piece.rpartition(";")[2].strip(), line), []))
            stack[-2][0].blocks.append(stack[-1][0])
            if len(stack) > _DEEPEST:
                raise damaged(line, f"braces are nested more than {_DEEPEST} deep")
        elif len(stack) == 1:
            raise damaged(line, "a “}” closes nothing, so a “{” is missing before it")
        else:
            block, pieces = stack.pop()
            block.body = "".join(pieces)
            stack[-1][1].append(f"{_BLOCK};" + "\n" * (line - block.line))
    block, pieces = stack[-1]
    if len(stack) > 1:
        culprit = next((inner for inner in block.blocks if inner.inner(inner.keyword)), block)
        raise damaged(culprit.line, "a “{” is never closed, so a “}” is missing or the file is cut short")
    block.body = "".join(pieces) + text[start:].rstrip("\0\x1a \t\n")  # DOS ended files with Ctrl+Z
    return block
