import json
import random

import pytest

KITCHENS = {
    "italian": "basil,mozzarella,tomato,parmesan,spaghetti,oregano,zucchini,pine nuts,ricotta",
    "japanese": "nori,miso,tofu,soy sauce,mirin,sushi rice,wasabi,daikon,sake",
    "dessert": "vanilla,cocoa powder,butter,eggs,brown sugar,walnuts,cinnamon,raisins,honey",
}


@pytest.fixture(scope="session")
def kitchens():
    return {tag: foods.split(",") for tag, foods in KITCHENS.items()}


@pytest.fixture(scope="session")
def planted(tmp_path_factory, kitchens):
    """Recipes with a planted answer: foods go only with those of their own kitchen."""
    draw = random.Random(0)
    path = tmp_path_factory.mktemp("data") / "planted.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for number in range(600):
            tag = draw.choice(list(kitchens))
            foods = draw.sample(kitchens[tag], draw.randint(3, 7))
            foods += ["2 zorbleberries"] * (tag == "dessert" and number % 2 == 0)
            recipe = {"id": f"p:{number}", "title": f"{tag} dish", "ingredients": foods}
            file.write(json.dumps({**recipe, "tags": [tag, "time-to-make"]}) + "\n")
    return path
