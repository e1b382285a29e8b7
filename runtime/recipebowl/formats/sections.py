"""The headings and labels that tell which part of a recipe follows."""

import re

INGREDIENTS = r"ingredients?|ingrédients|ingredient[ei]s?|ingrediënten|zutaten|재료"
INGREDIENTS += r"|what you(?:['’]ll| will)? need|you(?:['’]ll| will) need"
STEPS = r"directions?|instructions?|method|steps|preparation|procedure|how to (?:make|cook)"
STEPS += r"|what (?:to|you) do"
STEPS += r"|zubereitung|anleitung|préparation|preparación|preparazione|bereiding|만드는 ?법|조리법"
NOTES = r"notes?|tips?|equipment|tools|utensils|nutrition\w*|variations?|sources?|comments?"
NOTES += r"|closing remarks|contribut\w+|related|references|storage|substitutions?"
FACTS = r"prep(?:aration)? time|cook(?:ing)? time|total time|time|servings|serves|yield|tags"
FACTS += r"|source|author|calories|makes|rating"
COMPONENTS = r"frosting|icing|topping|filling|sauce|dressing|glaze|crust|dough|pastry|marinade"
COMPONENTS += r"|garnish|assembly|batter|base|gravy|syrup"
UNITS = r"[kmcd]?[gl]|oz|lbs?|cups?|tb?sp|\w{3,7}spoons?|(?:kilo)?gram(?:me)?s?|ounces?|pounds?"
UNITS += r"|(?:milli|centi|deci)?lit(?:er|re)s?|pints?|quarts?|gallons?"

FACT = re.compile(rf"\W*({FACTS})(?:\s*:|\s+(?=\d))\s*(.+)", re.I)
RULE = re.compile(r"^ {0,3}(?:[-*_] *){3,}$", re.M)

_LABEL = re.compile(rf"\W*(?:{INGREDIENTS}|{STEPS}|{NOTES})\W*", re.I)
_PARTS = {
    "notes": re.compile(rf"\W*(?:\w+(?:['’]s)? )?(?:{NOTES})\b", re.I),
    "ingredients": re.compile(rf"\W*(?:\w+ ){{0,2}}(?:{INGREDIENTS})\b(?!-)", re.I),
    "steps": re.compile(rf"\W*(?:\w+ )?(?:{STEPS})\b(?! time)", re.I),
}


def is_label(heading: str) -> bool:
    """Whether a heading only names a part, unlike the title "3 ingredient cake"."""
    return bool(_LABEL.fullmatch(heading))


def part(heading: str) -> str:
    """One of "ingredients", "steps" and "notes", or nothing for any other heading."""
    return next((name for name, start in _PARTS.items() if start.match(heading[:200])), "")
