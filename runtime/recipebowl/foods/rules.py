"""What the words of a restriction mean. Words that could mean something else are refused."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from recipebowl.arguments import one_or_many
from recipebowl.errors import InputError, RestrictionError
from recipebowl.foods import lexicon as lex
from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import split_list
from recipebowl.text.offers import spelt_like

_MOST_TERMS = 500
_LONGEST_LIST = 50  # in words; "a and b and ..." is read by recursion
_SHOWN = 60


class Rule(NamedTuple):
    """One allergen, food, family or diet. `parts` are as written in `restrictions.txt`."""

    label: str
    parts: Sequence[str]
    typed: str


def allergens(table: FoodTable) -> tuple[str, ...]:
    """The labels of the allergens and groups that can be avoided, beside single foods."""
    return tuple(dict.fromkeys(entry[0] for entry in table.lexicon.lists["avoid"].values()))


def diets(table: FoodTable) -> tuple[str, ...]:
    """The names of the diets that a restriction can follow."""
    return tuple(dict.fromkeys(entry[0] for entry in table.lexicon.lists["diets"].values()))


def diet_named(table: FoodTable, text: str) -> str | None:
    """The diet that a word or a tag names, if any: "Gluten Free" gives "gluten-free"."""
    entry = table.lexicon.lists["diets"].get(lex.phrase_key(table.language, text))
    return entry[0] if entry else None


def read_rules(
    table: FoodTable, avoid: str | Iterable[str] | None, diet: str | Iterable[str] | None
) -> list[Rule]:
    """The distinct rules, diets first. Whatever is not understood raises `RestrictionError`."""
    rules = [_diet(table, text) for text in _terms(diet, "diet")]
    rules += [rule for text in _terms(avoid, "avoid") for rule in avoided(table, text)]
    return list({rule.label: rule for rule in rules}.values())


def read_as(table: FoodTable, rule: Rule) -> str:
    """A sentence that tells a cook what a rule was taken to mean, and what it leaves out."""
    lists, label = table.lexicon.lists, lex.phrase_key(table.language, rule.label)
    written = lists["meanings"].get(label) or lists["meanings"]["any other"]
    meaning = ", ".join(written).replace("{}", rule.label.removesuffix("-free"))
    if lex.phrase_key(table.language, rule.typed) == label:
        return f"{rule.label}: {meaning}"
    return f'{rule.label} (you said "{rule.typed}"): {meaning}'


def avoided(table: FoodTable, text: str) -> list[Rule]:
    """What one entry of `avoid` means."""
    lexicon = table.lexicon
    whole = lex.phrase_key(table.language, text)
    bare = " ".join(key for key in whole.split() if key not in lexicon.lists["avoid fillers"])
    for words in (whole, bare):
        if entry := lexicon.lists["avoid"].get(words):
            return [Rule(entry[0], entry[1:], text)]
        if words == bare and diet_named(table, words):
            break  # "veggie" is a name for vegetables too
        if (food := lexicon.food(words)) is not None:
            _refuse_another_sense(table, text, words, food)
            return [_food_rule(table, each, text) for each in _readings(table, words, food)]
    tokens = table.language.split(text)
    for at, token in enumerate(tokens[1:-1] if len(tokens) < _LONGEST_LIST else (), 1):
        if lexicon.index.get(table.language.key(token)) in (lex.AND, lex.OR) or token == "nor":
            return avoided(table, " ".join(tokens[:at])) + avoided(
                table, " ".join(tokens[at + 1 :])
            )
    raise _not_understood(table, text, bare)


def _terms(given: str | Iterable[str] | None, what: str) -> list[str]:
    if given is None:
        return []
    terms = []
    for text in one_or_many(given):
        if not isinstance(text, str):
            raise InputError(f"`{what}` takes text, not {type(text).__name__}. Pass names.")
        terms += split_list(text.replace(";", ",").replace("\n", ","))
    if len(terms) > _MOST_TERMS:
        raise InputError(f"`{what}` has {len(terms)} entries. Give at most {_MOST_TERMS}.")
    return terms


def _diet(table: FoodTable, text: str) -> Rule:
    known, words = table.lexicon.lists["diets"], lex.phrase_key(table.language, text)
    bare = " ".join(key for key in words.split() if key not in table.lexicon.lists["diet fillers"])
    if entry := known.get(words) or known.get(bare):
        return Rule(entry[0], entry[1:], text)
    near = spelt_like(words, {key: entry[0] for key, entry in known.items()})
    raise RestrictionError(
        f"The diet {text[:_SHOWN]!r} is not known.{_offer(near)} The diets are "
        f"{', '.join(diets(table))}. For any other, name the foods to avoid.",
        text,
        near,
    )


def _readings(table: FoodTable, words: str, food: int) -> list[int]:
    """Every food that a name commonly means: avoiding "lady fingers" avoids both."""
    others = table.lexicon.lists["readings"].get(words, ())
    if lex.phrase_key(table.language, table.names[food]) == words:
        return [food]  # a stored label has to go on meaning what it meant
    return list(dict.fromkeys((food, *(table.ids[name] for name in others if name in table.ids))))


def _food_rule(table: FoodTable, food: int, typed: str) -> Rule:
    """A food by itself, or its allergen when it is one: "groundnuts" means peanuts in any form."""
    for source in (food, *table.rows[food].made_from):
        words = lex.phrase_key(table.language, table.names[source])
        if entry := table.lexicon.lists["avoid"].get(words):
            return Rule(entry[0], entry[1:], typed)
    return Rule(table.names[food], [table.names[food]], typed)


def _refuse_another_sense(table: FoodTable, text: str, words: str, food: int) -> None:
    """In a recipe "white cheese" names one food. As a restriction it means part of a family."""
    lexicon, name = table.lexicon, table.names[food]
    first, _, last = words.rpartition(" ")
    family = lexicon.food(last)
    of_a_family = last in lexicon.lists["avoid"] or (family is not None and table.groups[family])
    describes = lexicon.index.get(first) in (lex.DESCRIPTOR, lex.PREPARATION)
    if describes and of_a_family and lex.phrase_key(table.language, name) != words:
        raise RestrictionError(
            f"Cannot avoid {text[:_SHOWN]!r}: it would be read as {name}, which may not be what "
            f"you mean. Avoid {name!r}, or name each food that you do mean.",
            text,
            (name,),
        )


def _not_understood(table: FoodTable, text: str, bare: str) -> RestrictionError:
    if diet_named(table, text) or diet_named(table, bare):
        message = f"{text!r} is a diet, not something to avoid. Give it as the diet."
        return RestrictionError(message, text)
    lexicon, keys = table.lexicon, bare.split()
    for at in range(1, min(len(keys), _LONGEST_LIST)):
        described = all(lex.NUMBER <= lexicon.index.get(key, 0) < 0 for key in keys[:at])
        if described and (food := lexicon.food(" ".join(keys[at:]))) is not None:
            name = table.names[food]
            return RestrictionError(
                f"Cannot avoid {text[:_SHOWN]!r}: the check cannot tell that from other {name}. "
                f"Avoid {name!r} altogether, or name each food that you do mean.",
                text,
                (name,),
            )
    labels = {words: entry[0] for words, entry in lexicon.lists["avoid"].items()}
    near = tuple(dict.fromkeys((*spelt_like(bare, labels, 2), *table.near(bare))))[:3]
    return RestrictionError(
        f"Cannot avoid {text[:_SHOWN]!r}: it is not a known allergen, food or family."
        f"{_offer(near)} Name one thing an entry.",
        text,
        near,
    )


def _offer(names: Sequence[str]) -> str:
    return f" Did you mean {' or '.join(map(repr, names))}?" if names else ""
