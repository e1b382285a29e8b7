"""Lists of foods in a step: "add the onion, garlic and ginger"."""

from dataclasses import replace

from recipebowl.foods import lexicon as lex
from recipebowl.foods.reader import Mention
from recipebowl.rewriting.draft import RewriteDraft, Sentence
from recipebowl.text.spans import Place


def list_around(draft: RewriteDraft, sentence: Sentence, own: Place) -> list[Place]:
    """The places in the step of the foods that a sentence lists together with the one at `own`."""
    step = draft.text(sentence.step)
    runs: list[list[Mention]] = []
    for mention in draft.foods_in(sentence):
        if runs and mention.start <= runs[-1][-1].end + 1:
            runs[-1][-1] = replace(runs[-1][-1], end=mention.end)
        elif runs and _joins(draft, step[runs[-1][-1].end : mention.start]):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    places = ([(m.start, m.end) for m in run] for run in runs)
    return next((p for p in places if p[0][0] <= own[0] < p[-1][1]), [own])


def _joins(draft: RewriteDraft, gap: str) -> bool:
    """Whether the text between two foods only makes a list of them."""
    words = [token.word for token in draft.tokens(gap)]
    joints = (lex.COMMA, lex.AND, lex.OR)
    rest = [word for word in words if draft.code(word) not in joints]
    return len(rest) < len(words) and all(_is_filler(draft, word) for word in rest)


def _is_filler(draft: RewriteDraft, word: str) -> bool:
    """Whether a word only says how much of a food, or in what state."""
    code, words = draft.code(word), draft.knowledge.words
    return (
        code in (lex.MEASURE, lex.NUMBER, lex.LIFT)
        or word[0].isnumeric()
        or word in words("joints") | words("tails") | words("fillers")
        or (code == lex.PREPARATION and word.endswith("ed"))
    )


def with_fillers(draft: RewriteDraft, text: str, span: Place) -> Place:
    """The place of a food's name, widened to its article, amount and state."""
    start, end = span
    tokens = draft.tokens(text)
    for token in reversed([token for token in tokens if token.end <= start]):
        opens = not text[: token.start].strip()
        if opens or draft.code(token.word) == lex.AND or not _is_filler(draft, token.word):
            break
        start = token.start
    after = draft.knowledge.words("tails") | draft.knowledge.words("pieces")
    for token in (token for token in tokens if token.start >= end):
        if token.word not in after:
            break
        end = token.end
    hedge = draft.knowledge.pattern("if you like").match(text, end)
    return start, hedge.end() if hedge else end


def without_item(draft: RewriteDraft, step: str, items: list[Place], at: int) -> str:
    """The step with one item gone from a list of two or more."""
    wide = [with_fillers(draft, step, item) for item in items]
    # "A, b, and c" leaves "b and c", with no comma.
    pair = len(items) == 3 and bool(step[wide[1][1] : wide[2][0]].strip(", "))
    if at == 0:
        lead = step[wide[0][0] : items[0][0]].strip()
        shared = lead in draft.knowledge.words("articles") and wide[1][0] == items[1][0]
        rest = step[wide[1][0] :]
        if pair:
            rest = step[wide[1][0] : wide[1][1]] + step[wide[1][1] :].removeprefix(",")
        return step[: items[0][0] if shared else wide[0][0]] + rest
    if at < len(items) - 1:
        rest = step[wide[at][1] :]
        return step[: wide[at - 1][1]] + (rest.removeprefix(",") if pair else rest)
    # The item that is left last takes the particle of the one that goes.
    start, end = items[at - 1][0], wide[at - 1][1]
    shorter = draft.grammar.splice(step, start, wide[at][1], step[start:end])
    if at == 1:
        return shorter
    joint = step[wide[at - 1][1] : wide[at][0]]
    joint = joint.removeprefix(",") if pair else joint
    return step[: wide[at - 2][1]] + joint + shorter[wide[at - 1][0] :]
