"""Short articles that use one word in different senses."""

from support.warcs import WHEN, response, write

TEXTS = {
    "garden-spider": (
        "The garden spider",
        "The garden spider spins a web of silk between the stems of a hedge, and waits for insects. Like "
        "every arachnid, a spider has eight legs and no wings. It bites its prey with fangs that carry "
        "venom.",
        "In autumn the female spider wraps her eggs in silk. The young spiders hatch in spring, and feed "
        "on flies, moths and beetles. Birds and wasps are the predators that these spiders fear most.",
    ),
    "web-spider": (
        "Writing a spider",
        "A spider is a computer program that visits web pages on the internet and follows their links. A "
        "search engine runs its spider day and night, and stores each document in a database on a server.",
        "The software of a spider must be polite to every website. Our spider is written in a hundred "
        "lines of code, and the user can tell the program which files to download over the network.",
    ),
    "tarantula": (
        "Keeping a tarantula",
        "A tarantula is large and hairy, and lives in a burrow in the tropical forest. The tarantula "
        "hunts crickets and beetles by night, and its venom is too weak to harm a grown person.",
        "A tarantula sheds its skin once a year. It needs a warm tank, a dish of water and a few insects "
        "a week.",
    ),
    "planet": (
        "Mercury",
        "Mercury is the smallest planet, and the nearest to the sun. Its orbit takes 88 days, and "
        "astronomers can see it through a telescope only at dawn or dusk, close to the horizon.",
        "Craters cover the surface of Mercury, as they do the moon. Two spacecraft have flown past "
        "Mercury on their way through the solar system, after a turn around Venus.",
    ),
    "metal": (
        "Working with mercury",
        "The element mercury is a heavy metal that is liquid at room temperature. Its vapour is toxic, so"
        " a chemist keeps mercury under water, and dissolves it in nitric acid to make its salts.",
        "With silver or tin, mercury forms an alloy. The ore of mercury is a red mineral, a compound with"
        " sulfur.",
    ),
    "quicksilver": (
        "Old mirrors",
        "A mirror was once coated with tin and quicksilver. The workers poured the quicksilver over a "
        "sheet of the metal and laid the glass on it, and many of them were poisoned by its vapour.",
        "Silver replaced quicksilver in the nineteenth century, when a chemist found a way to coat glass "
        "with it.",
    ),
    "german": (
        "Die Spinne im Garten",
        "Die Spinne baut ihr Netz zwischen den Zweigen der Hecke und wartet dort geduldig auf Fliegen. Im"
        " Herbst legt die Spinne ihre Eier ab, und im Frühling schlüpfen die Jungen aus dem Kokon.",
        "Viele Menschen fürchten sich vor der Spinne, obwohl sie für uns völlig ungefährlich und nützlich"
        " ist.",
    ),
    "japanese": (
        "東京の鉄道",
        "東京の鉄道は毎日たくさんの人を運んでいます。朝の電車はとても混んでいますが、時間どおりに駅に着き"
        "ます。新幹線は東京と大阪を二時間半で結んでいて、多くの旅行者が利用しています。",
        "地下鉄の路線は十三あり、都心のほとんどの場所へ行くことができます。切符は駅の機械で簡単に買えます。",
    ),
    "brand": (
        "The Zorblatt kettle",
        "The Zorblatt kettle boils a litre of water in two minutes. Zorblatt makes it of steel, with a "
        "handle that stays cool, and sells it with a cord that is long enough for any kitchen.",
        "We have used the Zorblatt every morning for a year, and it still makes our tea as quickly as ever.",
    ),
}


def text_of(name):
    return "\n".join(TEXTS[name][1:])


def html_of(name, *links):
    title, *paragraphs = TEXTS[name]
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    more = "".join(f'<li><a href="{link}">more</a></li>' for link in links)
    return f"<html><title>{title}</title><body><article><h1>{title}</h1>{body}</article><ul>{more}</ul>"


def archive(path, names=TEXTS, when=WHEN):
    return write(path, *(response(f"http://a.test/{name}", html_of(name), when) for name in names))
