"""A page's recipes: from its markup, and from the visible page for what that leaves out."""

import re
from collections.abc import Iterator

from gleanery.facts.entity import PAGE, Entity
from gleanery.facts.recipes.quantities import minutes_of, servings_of
from gleanery.facts.recipes.visible import has_amounts, shown_recipe
from gleanery.facts.source import FactSource, words_of
from gleanery.facts.things import Thing, lines_of

_DEEPEST_SECTION = 8


def recipes_of(source: FactSource) -> list[Entity]:
    recipes = source.entities("Recipe", source.typed("recipe"), _declared)
    main = recipes[0] if recipes and recipes[0].is_main else Entity("Recipe", is_main=True)
    is_declared, ingredients = bool(main.values), main.values.get("ingredients", [])
    is_whole = len(ingredients) > 1 and has_amounts(ingredients)
    if (is_whole and "instructions" in main.values) or not (shown := shown_recipe(source, is_declared)):
        return recipes
    if not is_whole and _says_more(shown["ingredients"], ingredients):
        del main.values["ingredients"]
    main.fill(PAGE, **shown)
    main.fill(PAGE, name=source.heading, author=source.metadata.meta.get("author"))
    return recipes if is_declared else [main, *recipes]


def _says_more(shown: list[str], declared: list[str]) -> bool:
    """Tells whether the page lists what the markup has run together, or has without amounts."""
    own, theirs = (set().union(*map(words_of, lines)) for lines in (declared, shown))
    return bool(own) and len(own & theirs) >= 0.8 * len(own)


def _declared(thing: Thing, source: FactSource) -> dict[str, object]:
    parts = [minutes_of(thing.text(name)) for name in ("preptime", "cooktime") if thing.text(name)]
    summed = sum(filter(None, parts)) if None not in parts else None
    return {
        "name": thing.text("name", "headline"),
        "author": ", ".join(dict.fromkeys(thing.texts("author", "creator"))),
        "ingredients": list(_ingredients(thing)),
        "instructions": list(_steps(thing.values("recipeinstructions", "instructions", "step"))),
        "total_minutes": minutes_of(thing.text("totaltime")) or summed or None,
        "yields": next(filter(None, map(servings_of, thing.texts("recipeyield", "yield"))), None),
        "image": source.link(thing.link("image")),
    }


def _ingredients(thing: Thing) -> Iterator[str]:
    values = thing.values("recipeingredient", "ingredients", "ingredient", "recipeingredients")
    for value in values:
        if isinstance(value, Thing):
            parts = (value.text("value", "amount"), value.text("unittext"), value.text("name", "text"))
            lines = [" ".join(filter(None, parts))]
        else:
            # A single value is the whole list.
            lines = lines_of(value) if len(values) == 1 else [" ".join(lines_of(value))]
        yield from (line for line in lines if re.search(r"\w", line))


def _steps(values: list[object], depth: int = 0) -> Iterator[str]:
    for value in values:
        if not isinstance(value, Thing):
            yield from lines_of(value)
        elif depth < _DEEPEST_SECTION:
            yield from _steps(
                value.values("itemlistelement", "text", "description", "item", "name"), depth + 1
            )
