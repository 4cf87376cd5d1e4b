"""The order that states have by their names alone: 9 before 10, yes before no, never before often."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.core.cell_numbers import cell_number, cell_numbers, is_padded
from engine.core.phrases import folded
from engine.core.variable import truth_of

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

Rank = tuple[float, ...]

_NO_ANSWER = re.compile(
    r"(i )?(do ?n[o']?t know|(would )?(prefer|rather) not( to)? \w+|can'?t say)|not (applicable|known|stated|recorded|"
    r"given|available|answered|sure|measured|done|tested|asked)|no (answer|opinion|response|data|reply)|"
    r"unknown|unk|unsure|refused|declined|missing|n/[ak]|nk|dk|tb[acd]|pending"
)
_LISTS = [
    [step.split("/") for step in scale.split(",")]
    for scale in (
        "none/no,very low,l/lo/low,below average,m/mid/med/middle/medium/moderate,normal/average,above average,"
        "h/hi/high,very high,extreme/critical",
        "none/no/absent,minimal/slight,mild/light/minor,moderate,major/heavy/serious,severe,very severe,critical",
        "xs/tiny/very small,s/small/short,m/medium,l/big/large/long/tall,xl/very large/extra large,xxl/huge",
        "terrible/awful,very bad/very poor,bad/poor,below average,fair,ok/okay/average/neutral/acceptable/adequate/"
        "satisfactory,above average,good,very good/great,excellent,outstanding",
        "never,almost never/hardly ever/very rarely,rarely/seldom,occasionally,sometimes/some of the time,"
        "about half the time,regularly,often/frequently,very often,usually/most of the time,almost always,"
        "always/all of the time",
        "not at all/none,very little,a little/slightly,some/somewhat,moderately/a moderate amount,quite a bit/quite,"
        "a lot/very/very much,a great deal/extremely/completely",
        "much worse,worse/somewhat worse,same/the same/about the same/no change,better/somewhat better,much better",
        "definitely not,probably not,maybe/possibly/might or might not,probably/probably yes,definitely/definitely yes",
        "freezing,cold,cool,mild,warm,hot",
        "underweight,normal/healthy,overweight,obese",
        "infant/baby,child,teen/teenager/adolescent,young,adult/middle/middle aged,old/senior/elderly",
        "beginner/novice,basic,intermediate,advanced,expert",
        "none,primary,secondary/high school/school,some college,college/diploma,bachelor/bachelors/bachelor's/degree/"
        "undergraduate/university/tertiary,master/masters/master's/postgraduate,phd/doctorate",
        "first,second,third,fourth,fifth,sixth",
        "i,ii,iii,iv,v",
        "spring,summer,autumn/fall,winter",
        "morning,midday/noon,afternoon,evening,night",
        ",".join(f"{month}/{month[:3]}/{month[:4]}".lower() for month in MONTHS),
        ",".join(f"{day}/{day[:3]}/{day[:4]}/{day[:5]}".lower() for day in WEEKDAYS),
    )
]
_STEPS = [{word: place for place, step in enumerate(scale) for word in step} for scale in _LISTS]
_STRENGTHS = {
    "not at all": -8,
    "not": -4,
    **dict.fromkeys(("not very", "not so", "not too"), -2),
    **dict.fromkeys(("slightly", "a little", "mildly"), 1),
    **dict.fromkeys(("somewhat", "tend to", "partly"), 2),
    **dict.fromkeys(("moderately", "fairly", "rather", "quite", "mostly"), 3),
    "": 4,
    **dict.fromkeys(("very", "strongly", "highly"), 6),
    **dict.fromkeys(("extremely", "completely", "totally", "very strongly"), 7),
}
_GRADED = re.compile(rf"(?:({'|'.join(filter(None, _STRENGTHS))}) )?(\w+)(?: (at all|strongly|slightly))?")
_MIDDLE = re.compile(r"neutral|undecided|indifferent|mixed|neither\b.*")
_OPPOSITES = {"difficult": "easy", "hard": "easy", "poor": "good", "bad": "good", "oppose": "support"}
_OPPOSITES |= {"negative": "positive", "sad": "happy"}
_DAYS = {"min": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 91, "year": 365}
_TIMES = {"less than once": 0.5, "once": 1, "every": 1, "once or twice": 1.5, "twice": 2, "more than once": 2.5}
_TIMES |= {"a few times": 3, "several times": 4}
_BELOW = r"<|≤|<=|under|below|less than|fewer than|up to|younger than"
_ABOVE = r">|≥|>=|over|above|more than|at least|older than"
_BAND = re.compile(
    rf"(?:aged? |between |from )?(?:({_BELOW})|({_ABOVE}))?[ (\[]*(?:[a-z]{{0,3}}[$€£¥₹]|(?:usd|gbp|eur) )? ?"
    r"(-?\d+(?:[,.' ]\d{3}(?!\d))*(?:[.,]\d+)?)(k\b)?(.*)"
)


def is_no_answer(value: str) -> bool:
    """Such as 'unknown' or 'prefer not to say'."""
    return len(value) < 30 and _NO_ANSWER.fullmatch(_plain(value)) is not None


def in_natural_order(states: Sequence[str]) -> list[str]:
    """It does not depend on the order that they come in. 'Other' and 'don't know' come last."""
    ranks = _ranks(states) or {}

    def place(state: str) -> tuple[object, ...]:
        parts = [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", folded(state))]
        rank = ranks.get(state) or (_band(_plain(state)) if re.search(r"\d", state) else None) or (math.inf,)
        return _is_off_scale(state), rank, not is_padded(state), truth_of(state) is not True, parts, state

    return sorted(states, key=place)


def is_scale(states: Sequence[str]) -> bool:
    return len(_ranks(states) or ()) > 2


def scale_places(states: Sequence[str]) -> tuple[int, ...] | None:
    """Their places from the lowest to the highest, if they all lie on one scale."""
    ranks = None if any(map(_is_off_scale, states)) else _ranks(states)
    return tuple(sorted(range(len(states)), key=lambda place: ranks[states[place]])) if ranks else None


def with_new_states(present: Sequence[str], new: Sequence[str]) -> list[str]:
    """The present ones keep their order. New ones go between them if that order is the natural one, or its reverse."""
    rising = in_natural_order([*present, *(state for state in new if state not in present)])
    last = [state for state in rising if _is_off_scale(state)]
    known = set(present)
    for order in (rising, [*rising[: len(rising) - len(last)][::-1], *last]):
        if [state for state in order if state in known] == list(present):
            return order
    return [*present, *(state for state in rising if state not in known)]


def _plain(state: str) -> str:
    return folded(re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])|_", " ", state)).replace("’", "'").removesuffix(".")


def _is_off_scale(state: str) -> bool:
    return is_no_answer(state) or folded(state) == "other"


def _ranks(states: Sequence[str]) -> Mapping[str, Rank] | None:
    """Each state's place on the first scale that holds them all."""
    states = [state for state in states if not _is_off_scale(state)]
    if not any(map(math.isnan, numbers := cell_numbers(states).tolist())):
        return {state: (number,) for state, number in zip(states, numbers, strict=True)}
    words = list(map(_plain, states))
    rankers: list[Callable[[str], Rank | None]] = [partial(_step, steps) for steps in _STEPS if words[0] in steps]
    rankers += [_rate, _band, partial(_grade, _positive_word(words))]
    for ranker in rankers:
        ranks = {state: rank for state, word in zip(states, words, strict=True) if (rank := ranker(word))}
        if len(ranks) == len(states) and (len(states) > 2 or not all(truth_of(word) is not None for word in words)):
            return ranks
    return None


def _step(steps: Mapping[str, int], word: str) -> Rank | None:
    return (steps[word],) if word in steps else None


def _rate(word: str) -> Rank | None:
    """Times a day, for 'weekly', 'twice a month' or '2-3 times a week'."""
    if word in ("never", "rarely", "less often", "less than monthly"):
        return (0.0 if word == "never" else 1e-3,)
    word = re.sub(r"^(\w+)ly$", r"once a \1", {"daily": "every day", "annually": "yearly"}.get(word, word))
    match = re.fullmatch(rf"(?:about )?(.+?) (?:a |an |per )?({'|'.join(_DAYS)})", word)
    if match is None:
        return None
    counted = re.fullmatch(r"(\d+).* (times|days)", match[1])
    times = float(counted[1]) if counted else _TIMES.get(match[1])
    return None if times is None else (times / _DAYS[match[2]],)


def _band(word: str) -> Rank | None:
    """Where a band such as 'under 18', '£20-30k' or '1-2 years' starts."""
    if word in ("none", "never"):
        return (-math.inf,)
    if not (match := _BAND.fullmatch(word)):
        return None
    below, above, digits, thousands, rest = match.groups()
    number = cell_number(digits)
    number = cell_number(digits, ",") if math.isnan(number) or re.fullmatch(r"\d+(\.000)+", digits) else number
    end = re.search(r"(\d+)k\b", rest)
    number *= 1000 if thousands or (end and number < float(end[1])) else 1
    number *= _DAYS[unit[1]] if (unit := re.search(rf"\b({'|'.join(_DAYS)})(ute)?s?\b", rest)) else 1
    is_below = below or re.search(r"(or|and) (less|under|below|fewer|younger)", rest)
    return None if math.isnan(number) else (number, -1 if is_below else 1 if above else 0)


def _positive_word(words: Sequence[str]) -> str:
    """What answers such as 'very dissatisfied' and 'somewhat satisfied' grade."""
    stems = {match[2] for word in words if not _MIDDLE.fullmatch(word) and (match := _GRADED.fullmatch(word))}
    stem = min(stems, key=lambda stem: (stem in _OPPOSITES, len(stem), stem), default="")
    return _OPPOSITES.get(stem) or re.sub(r"^(dis|un)(?=agree|satisf|like|happ|import)", "", stem)


def _grade(positive: str, word: str) -> Rank | None:
    if _MIDDLE.fullmatch(word):
        return (0,)
    if not (match := _GRADED.fullmatch(word)):
        return None
    strength = _STRENGTHS.get("not at all" if match[3] == "at all" else match[1] or match[3] or "", 4)
    if match[2] == positive:
        return (strength,)
    is_opposite = _OPPOSITES.get(match[2]) == positive or re.fullmatch(f"(dis|un|in|im){positive}", match[2])
    return (-strength,) if is_opposite else None
