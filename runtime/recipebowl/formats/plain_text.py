"""Give text, as people type or paste it, the Markdown headings that it lacks."""

import re

from recipebowl.formats import records, sections

_INGREDIENTS = rf"(?:recipe |the )?(?:{sections.INGREDIENTS})(?: list)?"
_INGREDIENTS += r"(?:,? (?:for|serves|makes) [^.:*\n]{1,40})?"
_STEPS = rf"(?:cooking |recipe |the )?(?:{sections.STEPS})(?: it)?"
_NAME = rf"(?:{_INGREDIENTS}|{_STEPS}|{sections.NOTES})(?: \(.{{0,40}}\))?"
_OPENING = r"(?:[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? ?)?[*_]{0,2}"  # an emoji, or bold
_INDENT = rf"(?:[ \t]{{1,8}}(?![*_]*(?:{sections.NOTES})))?"  # an indented note is a step's own
_LABEL = re.compile(rf"^{_INDENT}{_OPENING}({_NAME})[*_:\-– \t]*$(?:\n={{3,}} *$)?", re.I | re.M)
_RUN_IN = re.compile(rf"{_OPENING}({_NAME})[*_]{{0,2}} ?:[*_]{{0,2}} +(\S.*)", re.I)
_FACT_ABOVE = re.compile(rf"^({sections.FACTS}):? *\n(?=\d.{{0,30}}$)", re.I | re.M)
# The buttons of a recipe card, which come along when a web page is copied.
_BUTTONS = re.compile(
    r"^(?:(?:[\d./½]{1,3} ?x ?){3,4}|(?:us(?: customary)?\W*metric|metric\W*us(?: customary)?)"
    r"|(?:cook mode ?)?prevent your screen from going dark|cook mode) *\n",
    re.I | re.M,
)
_AMOUNT = re.compile(r"\s*(?:[-*•▢□☐]\s*)?[\d¼-¾⅐-⅞](?:[\d¼-¾⅐-⅞/ –-]|[.,]\d){0,9}[^\W\d_]")
_UNIT = re.compile(
    r"[\d¼-¾⅐-⅞] ?(?:k?g|m?l|oz|lbs?|cups?|tb?sp|cans?|tins?|\w{3,7}spoons?)\b", re.I
)
_NUMBERED = re.compile(r"\s*\d{1,2}[.)]\s")
_COMPONENT = re.compile(rf"\W*(?:for |to |(?:the )?(?:{sections.COMPONENTS})\W*$)", re.I)
_LATE_PART = re.compile(
    rf"[#*_ ]*(for the [^.:*_]{{1,40}}|(?:{sections.COMPONENTS})s?)[*_: ]*", re.I
)
# Markdown would join such a line to the list item above it.
_SUBHEADING = re.compile(r"^([-*+] .*\n)(?=\*\*[^*\n]+\*\*:? *$|[^\W\d][^\n.]{0,60}: *$)", re.M)
_ADDED = "###### "
_TITLE_WORDS = 12
_TITLE_REACH = 16


def with_headings(text: str) -> str:
    """The text with each label, and the title of each recipe after the first, as a heading."""
    written = re.findall(r"(?m)^#{1,6} +(.*)", text)
    text = _FACT_ABOVE.sub(r"\1: ", _BUTTONS.sub("", text))
    text = _SUBHEADING.sub(r"\1\n", text)
    lines = _LABEL.sub(rf"\n{_ADDED}\1\n", text).split("\n")
    if "ingredients" not in map(sections.part, written[1:]):
        lines = _with_run_in_labels(lines)
        if "ingredients" not in map(_part, lines) and not sections.RULE.search(text):
            lines = _with_guessed_labels(lines)
        elif len(written) < 2:
            lines = _with_titles(lines)
    return "\n".join(_with_late_parts(lines))


def _with_late_parts(lines: list[str]) -> list[str]:
    """A part such as "For the icing", with measured lines, may come after the steps or notes."""
    marked: list[str] = []
    part = name = ""  # `name` is that of the late part whose list is open
    for at, line in enumerate(lines):
        after = next(filter(str.strip, lines[at + 1 : at + 4]), "")
        late = _LATE_PART.fullmatch(line)
        if name and (late or line.startswith("#") or _is_sentence(line.lstrip("-* "))):
            heading = [] if late or line.startswith("#") else [f"{name}:", ""]
            marked += ["", f"{_ADDED}Steps", "", *heading]
            name = ""
        if late and part in ("steps", "notes") and _AMOUNT.match(after) and not _is_sentence(after):
            name = late[1].strip()
            marked += ["", f"{_ADDED}Ingredients", "", f"{name}:", ""]
        else:
            marked.append(line)
        part = "" if line.startswith("# ") else _part(line) or part
    return marked


def _part(line: str) -> str:
    """The part that a line opens. A top heading, unless it is a bare label, is a title."""
    opens = line.startswith("##") or (line.startswith("# ") and _LABEL.match(line[2:]))
    return sections.part(line) if opens else ""


def _is_sentence(line: str) -> bool:
    words = line.split()
    ended = len(words) > 1 and words[-1][-1] in ".!"
    return bool(_NUMBERED.match(line)) or (not _AMOUNT.match(line) and (ended or len(words) > 12))


def _with_run_in_labels(lines: list[str]) -> list[str]:
    """Labels that share a line with their text, as in "Ingredients: 2 eggs, salt"."""
    listed = "ingredients" in map(_part, lines)
    marked, part = [], ""
    for line in lines:
        found = _RUN_IN.fullmatch(line)
        named = sections.part(found[1]) if found else ""
        if found and named == "ingredients" and not listed:
            marked += ["", _ADDED + found[1], "", *records.ingredient_lines(found[2])]
        elif found and named == "steps" and part == "ingredients":
            marked += ["", _ADDED + found[1], "", found[2]]
        else:
            named = _part(line)
            marked.append(line)
        part = named or part
    return marked


def _with_guessed_labels(lines: list[str]) -> list[str]:
    """One list of mostly measured lines, with sentences after it, is a recipe's ingredients."""
    title = next((at for at, line in enumerate(lines) if line.strip()), 0)
    measured = [at for at, line in enumerate(lines) if _AMOUNT.match(line)]
    if not measured or not _UNIT.search(" ".join(lines[at] for at in measured)):
        return lines
    if measured[0] == title and not _UNIT.search(lines[title]):
        del measured[0]  # a title such as "3 bean chili"
    start, end = _list_around(lines, measured[0], title)
    count = sum(at < end for at in measured)
    another_list = any(_UNIT.search(lines[at]) for at in measured[count:])
    size = sum(bool(line.strip()) for line in lines[start:end])
    if end == len(lines) or another_list or count < max(2, size / 2):
        return lines
    ingredients, steps = (f"\n{_ADDED}{name}\n" for name in ("Ingredients", "Steps"))
    return [*lines[:start], ingredients, *lines[start:end], steps, *lines[end:]]


def _list_around(lines: list[str], start: int, title: int) -> tuple[int, int]:
    """The start and end of the lines around `start` that are neither prose nor headings."""
    while start - 1 > title:
        above = lines[start - 1]
        if above.startswith(("#", "==")) or _is_sentence(above) or sections.FACT.match(above):
            break
        start -= 1
    ends = (at for at in range(start, len(lines)) if _is_sentence(lines[at]) or _part(lines[at]))
    return start, next(ends, len(lines))


def _with_titles(lines: list[str]) -> list[str]:
    """A new list of ingredients under a title, after some steps, begins another recipe."""
    titles: list[int] = []
    since: int | None = 0  # where the next recipe may begin
    for at, line in enumerate(lines):
        part = _part(line)
        if part == "ingredients":
            if since is not None:
                above = range(at - 1, max(since, at - _TITLE_REACH) - 1, -1)
                nearest = [row for row in above if _is_title(lines, row)][:1]
                if not (titles or nearest):
                    return lines
                titles += [row for row in nearest if not (titles and _COMPONENT.match(lines[row]))]
            since = None
        elif since is None and (part == "steps" or _is_sentence(line)):
            since = at + (3 if part else 1)
    if len(titles) < 2:
        return lines
    marked = lines.copy()
    for at in titles:
        marked[at] = f"\n# {lines[at].lstrip('# ')}\n"
        if not lines[at + 1].strip("=- "):
            marked[at + 1] = ""
    marked.insert(0, marked.pop(titles[0]))  # what stood above it stays, among its notes
    return marked


def _is_title(lines: list[str], at: int) -> bool:
    line, above = lines[at].strip(), lines[at - 1].strip() if at else ""
    return (
        bool(re.match(r"[#*_ \"“]*\w", line))
        and not (line.startswith("* ") or _part(line) or sections.FACT.match(line))
        and not (_is_sentence(line) or len(line.split()) > _TITLE_WORDS)
        and (not above.strip("-=*_~ ") or above[-1] in ".!")
    )
