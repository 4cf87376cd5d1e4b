"""The parts of the lesson on codes that start from a source of symbols."""

import math
from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.phrases import counted, named
from engine.lessons import codes
from engine.lessons.codes import Code, Source
from ui.frames import lesson
from ui.lessons.coding.pictures import entropy_chart, message_chart, show_code, symbol_names
from ui.state import saved_settings
from ui.widgets import charts, text, text_grid
from ui.widgets.latex import equations, series
from ui.widgets.number_text import figure, fraction
from ui.widgets.shortening import shortened
from ui.widgets.text import short

_SYMBOLS = (("a", "1/2"), ("b", "1/4"), ("c", "1/8"), ("d", "1/8"))
_MESSAGE = (0, 0, 2, 0, 1, 1, 3, 0)  # aacabbda, as places among the symbols
_TEXT = "a good code gives its shortest words to the letters that it meets most often"
_MOST_TERMS = 6


def best_code(controls: DeltaGenerator) -> None:
    source = _source(controls)
    built = codes.huffman(source)
    average = source.average_length(built.code)
    if len(built.code) == 1:
        lesson.result("With one symbol there is nothing to tell: the entropy is **0 bits**, though a codeword takes 1.")
    else:
        waste = source.waste(built.code)
        gap = f"{_bits(waste)} above the entropy of {figure(source.entropy, 5)}" if waste else "exactly the entropy"
        lesson.result(
            f"The Huffman code averages **{_bits(average)}** a symbol, {gap}. "
            f"Codewords of equal length would need {source.fixed_length}."
        )
    show_code(source, built.code, "coding.huffman")
    with lesson.formula():
        equations(_average_line(source, built.code), _entropy_line(source))
        steps = [
            f"{fraction(zero)} + {fraction(one)} = {fraction(min(zero + one, 1))}" for _, zero, one in built.joins[:12]
        ]
        if steps:
            more = "; and so on" if len(built.joins) > len(steps) else ""
            st.markdown(f"To build it, keep joining the two rarest groups: {'; '.join(steps)}{more}.")
    _note_on(source)


def bits_per_symbol(controls: DeltaGenerator) -> None:
    source = _source(controls)
    ideal = source.ideal_bits
    common, rare = min(ideal, key=ideal.__getitem__), max(ideal, key=ideal.__getitem__)
    first, second = _names(common, rare)
    each = f"Naming {first} takes {_bits(ideal[common])}, and naming {second} takes {figure(ideal[rare], 5)}"
    lesson.result(
        f"{each if common != rare else f'Each symbol takes {_bits(ideal[rare])} to name'}. "
        f"The average is the entropy: **{_bits(source.entropy)}** a symbol."
    )
    charts.show(entropy_chart(source), "coding.entropy")
    with lesson.formula():
        equally = rf"\text{{if all were equally likely}} &= \log_2 {len(ideal)} = {figure(math.log2(len(ideal)), 5)}"
        equations(r"\text{bits for } x &= -\log_2 P(x)", _entropy_line(source), equally)
    _note_on(source)


def messages(controls: DeltaGenerator) -> None:
    source = _source(controls)
    code = codes.huffman(source).code
    example = [list(code)[place % len(code)] for place in _MESSAGE]
    if _is_from_text():
        example = list(codes.visible(st.session_state["coding.text"][:20]))
    with controls:
        way = saved_settings.widget(
            st.segmented_control,
            "With the Huffman code",
            "coding.way",
            "Encode",
            options=["Encode", "Decode"],
            required=True,
            width="stretch",
        )
        label, hint = (
            ("Message", codes.spell(example, code)) if way == "Encode" else ("Bits", codes.encode(example, code))
        )
        typed = saved_settings.widget(st.text_input, label, f"coding.{way.lower()}", "", placeholder=hint) or hint
    symbols, left_over = (codes.read_message(typed, code), "") if way == "Encode" else codes.decode(typed, code)
    bits, words = codes.encode(symbols, code), codes.spell(symbols, code)
    shown_words, shown_bits = text.plain(short(words, 40)) or "nothing", short(bits, 40) or "nothing"
    size = (
        f"{counted(len(bits), 'bit')}, against {len(symbols) * source.fixed_length:,} with codewords of equal length."
    )
    rest = f" The bits end in {short(left_over)}, which is only part of a codeword." if left_over else ""
    change = (
        f"{shown_words} becomes **{shown_bits}**" if way == "Encode" else f"{shown_bits} reads as **{shown_words}**"
    )
    lesson.result(f"{change}: {size}{rest}")
    if symbols:
        charts.show(message_chart(symbols, code), "coding.message")
        st.code(bits if way == "Encode" else words, language=None, wrap_lines=True)
    with lesson.formula():
        lengths = series((str(len(code[symbol])) for symbol in symbols), "+", 20)
        equations(rf"\text{{bits}} &= {lengths or 0} = {len(bits)}")
        st.markdown("No codeword begins another, so the reader always knows where each one ends.")


def own_code(controls: DeltaGenerator) -> None:
    source = _source(controls)
    key, best = f"coding.own.{'text' if _is_from_text() else 'typed'}", codes.huffman(source).code
    with controls:
        _follow_symbols(key, source)
        rows = text_grid.text_grid(key, ["Symbol", "Your codeword"], [], fixed=True)
        with st.container(horizontal=True, gap="small"):
            for label, start in (("Equal lengths", codes.fixed_length_code(source)), ("Huffman's", best)):
                rewrite = text_grid.set_rows, key, list(start.items())
                lesson.example_button(label, *rewrite, icon=":material/edit:", type="tertiary")
    code = codes.read_code(source, rows)
    lesson.result(_verdict(source, code, best))
    show_code(source, code, "coding.own_tree")
    with lesson.formula():
        room = _sum([f"2^{{-{len(bits)}}}" for bits in code.values()])
        waste = (
            rf"{figure(source.average_length(code), 5)} - {figure(source.entropy, 5)} = {figure(source.waste(code), 5)}"
        )
        equations(
            _average_line(source, code),
            _entropy_line(source),
            rf"\text{{waste}} &= {waste}",
            rf"\text{{Kraft's sum}} &= {room} = {figure(codes.kraft_sum(code), 5)}",
        )
        st.markdown("Above 1, no code with these lengths can be decoded. Below 1, some codeword could be shorter.")


def _verdict(source: Source, code: Code, best: Code) -> str:
    clash, average = codes.prefix_clash(code), source.average_length(code)
    cost = f"It averages {_bits(average)} a symbol and wastes **{figure(source.waste(code), 5)}**"
    is_best = math.isclose(average, source.average_length(best))
    cost += ": no code does better." if is_best else f", where Huffman's wastes {figure(source.waste(best), 5)}."
    if clash is None:
        return f"Your code is **prefix-free**. {cost}"
    words = shortened((code[symbol] for symbol in clash), 16)
    first, second = (f"{name} ({bits})" for name, bits in zip(_names(*clash), words, strict=True))
    fault = f"Your code is **not prefix-free**: {first} begins {second}."
    if (twins := codes.ambiguity(code)) is None:
        return f"{fault} It can be decoded only by reading ahead. {cost}"
    one, other = _names(*(codes.spell(message, code) for message in twins))
    return f"{fault} It cannot be decoded: {short(codes.encode(twins[0], code))} could be {one} or {other}."


def _follow_symbols(key: str, source: Source) -> None:
    """Give the grid a row for each symbol. Codewords already typed stay, and come back if their symbol does."""
    rows = text_grid.grid_rows(key, [])
    if [row[0] for row in rows] != list(source.probabilities):
        typed = saved_settings.recall(f"{key}.earlier", dict[str, str], {}) | {row[0]: row[-1] for row in rows}
        saved_settings.keep(f"{key}.earlier", typed)
        plain = codes.fixed_length_code(source)
        is_untouched = all(row[-1] == f"{place:0{len(rows[0][-1])}b}" for place, row in enumerate(rows))
        known = plain if is_untouched or typed.keys().isdisjoint(plain) else typed
        text_grid.set_rows(key, [[symbol, known.get(symbol, "")] for symbol in plain])


def _source(controls: DeltaGenerator) -> Source:
    with controls:
        saved_settings.widget(
            st.segmented_control,
            "Symbols",
            "coding.source",
            "Typed symbols",
            options=["Typed symbols", "From a text"],
            required=True,
            label_visibility="collapsed",
            width="stretch",
        )
        if _is_from_text():
            return Source.from_text(
                saved_settings.widget(st.text_area, "Paste any text", "coding.text", _TEXT, height=130)
            )
        rows = text_grid.text_grid("coding.symbols", ["Symbol", "Probability or count"], _SYMBOLS)
    return Source.from_rows(rows)


def _is_from_text() -> bool:
    return bool(st.session_state["coding.source"] == "From a text")


def _note_on(source: Source) -> None:
    if not _is_from_text() and not math.isclose(source.total, 1):
        text.note(f"The numbers add up to {figure(source.total, 7)}, so each was divided by that.")
    if unused := [symbol for symbol in source.symbols if symbol not in source.probabilities]:
        text.note(f"What never occurs needs no codeword: {named(unused)}.")


def _names(*symbols: str) -> list[str]:
    return [text.plain(f"“{name}”") for name in map(symbol_names(symbols, 30).__getitem__, symbols)]


def _bits(value: float) -> str:
    number = figure(value, 5)
    return "1 bit" if number == "1" else f"{number} bits"


def _sum(terms: Sequence[str]) -> str:
    return series(terms, "+", _MOST_TERMS)


def _weighted(source: Source, bits: Callable[[str], float]) -> str:
    first = list(source.probabilities.items())[: _MOST_TERMS + 1]
    return _sum([rf"{_stacked(fraction(chance))} \cdot {figure(bits(symbol), 5)}" for symbol, chance in first])


def _stacked(number: str) -> str:
    top, _, bottom = number.partition("/")
    return rf"\tfrac{{{top}}}{{{bottom}}}" if bottom else top


def _average_line(source: Source, code: Code) -> str:
    terms = _weighted(source, lambda symbol: len(code[symbol]))
    return rf"\text{{average length}} &= {terms} = {figure(source.average_length(code), 5)}"


def _entropy_line(source: Source) -> str:
    terms = _weighted(source, source.ideal_bits.__getitem__)
    return rf"\text{{entropy}} &= \textstyle\sum_x -P(x) \log_2 P(x) \\ &= {terms} = {figure(source.entropy, 5)}"
