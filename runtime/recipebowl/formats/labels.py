"""The names that apps, data sets and people give to a recipe's fields, reduced by `fields.key`.

To read another app's records, add its names here.
"""

TITLE = ("title", "name", "recipename", "recipetitle", "recipe", "dish", "titel")
INGREDIENTS = (
    *("ingredients", "ingredientlist", "ingredientslist", "ingredientlines", "recipeingredient"),
    *("recipeingredients", "recipeingredientparts", "ingredient", "ingredientname", "zutaten"),
    *("ingrédients", "ingredientes", "ingredienti", "재료"),
)
STEPS = (
    *("steps", "directions", "instructions", "method", "recipeinstructions", "preparation"),
    *("instructionslist", "recipedirections", "zubereitung"),
)
TAGS = (
    *("tags", "keywords", "categories", "category", "course", "cuisine", "diet", "hashtag"),
    *("recipecategory", "recipecuisine", "recipecourse", "recipecollection"),
)
NOTES = ("description", "summary", "text", "notes", "note", "recipenotes", "comment")
URL = (
    *("url", "sourceurl", "link", "weblink", "originallink", "canonicalurl", "isbasedon"),
    *("orgurl", "source", "recipesource"),
)
ORIGIN = (
    *("origin", "author", "authorname", "recipeby", "credittext", "sourceauthor", "sourcename"),
    *("source", "recipesource"),
)
ID = ("id", "recipeid", "uuid")

TOTAL_TIME = ("minutes", "totaltime", "totalminutes", "time", "duration", "timerequired", "timemin")
PREP_TIME = ("prepminutes", "preptime", "preparationtime", "activetime", "workingtime")
COOK_TIME = (
    *("cookminutes", "performtime", "cooktime", "cookingtime", "cookingduration", "waitingtime"),
)
SERVINGS = ("servings", "serves", "recipeservings", "portions")
YIELD = ("makes", "yield", "yields", "recipeyield", "quantity")
RATING = ("rating", "reciperating", "ratingvalue", "aggregaterating", "aggregatedrating", "stars")
FAVOURITE = (
    *("favourite", "favorite", "isfavourite", "isfavorite", "onfavorites", "recipeisfavourite"),
    "starred",
)
NUTRITION = ("nutrition", "nutritionalinfo", "neutritionalinfo", "nutrients")
CALORIES = ("calories", "kcal", "energy", "recipenutcalories")

# Each may also come with "content" after it, as in schema.org, or Recipe Keeper's prefix.
_NUTRIENTS = {
    "Fat": ("fat", "fats", "totalfat"),
    "Saturated fat": ("saturatedfat",),
    "Unsaturated fat": ("unsaturatedfat",),
    "Trans fat": ("transfat",),
    "Cholesterol": ("cholesterol",),
    "Sodium": ("sodium",),
    "Carbohydrate": ("carbohydrate", "carbohydrates", "carbs", "totalcarbohydrate"),
    "Fibre": ("fiber", "fibre", "dietaryfiber"),
    "Sugars": ("sugar", "sugars"),
    "Protein": ("protein", "proteins"),
}
NUTRIENTS = {
    spelling: label
    for label, names in _NUTRIENTS.items()
    for name in names
    for spelling in (name, f"{name}content", f"recipenut{name}")
}

# The parts of an ingredient or a step that is given as an object.
FOOD = ("name", "ingredient", "ingredientname", "food", "item")
QUANTITY = ("quantity", "amount", "qty", "measure")
UNIT = ("unit", "units", "quantitytype")
REMARK = ("note", "notes", "preparation", "comment")
WRITTEN = ("text", "original", "raw", "instruction", "direction", "step")
GROUP = ("heading", "section", "group", "component")

# Crouton's codes, and the UN/CEFACT codes that schema.org prescribes.
UNIT_CODES = {
    **{"ITEM": "", "TEASPOON": "tsp", "TABLESPOON": "tbsp", "CUP": "cup", "MILLS": "ml"},
    **{"GRAMS": "g", "KGS": "kg", "POUND": "lb", "OUNCE": "oz", "FLUID_OUNCE": "fl oz"},
    **{"LITRES": "l", "DECILITER": "dl", "CENTILITER": "cl", "PINCH": "pinch", "CAN": "can"},
    **{"BOTTLE": "bottle", "BUNCH": "bunch", "PACKET": "packet", "SECTION": ""},
    **{"G21": "cup", "G24": "tbsp", "G25": "tsp", "GRM": "g", "KGM": "kg", "MLT": "ml"},
    **{"LTR": "l", "ONZ": "oz", "LBR": "lb"},
}
