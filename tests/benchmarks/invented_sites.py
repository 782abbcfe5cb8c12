"""Shops in random layouts, with the traps that real ones have: optional facts, teasers, old prices."""

from random import Random

from wrapper_sites import Site, as_page

WORDS = """amber birch cable delta ember fjord garnet harbour iris jetty kiln lantern meadow north orchard
pilot""".split()  # noqa: SIM905
PEOPLE = "Ada Olu Mei Jan Rosa Lea Sam Ines Tom Novak Okoro Duarte Reyes Conti Tanaka Brandt".split()  # noqa: SIM905
FACTS = {
    "maker": lambda r: " ".join(r.sample(PEOPLE, r.choice((2, 2, 3)))),
    "size": lambda r: r.choice(("S", "M", "XL", "38", "42", "B5", "One size", "2XL")),
    "colour": lambda r: r.choice(("red", "slate grey", "black", "blue / white", "RAL 6005", "natural")),
    "code": lambda r: f"{r.choice(('AB', 'K', 'ZX'))}-{r.randrange(100, 99999)}",
    "added": lambda r: f"{r.randint(1, 12):02}/{r.randint(1, 28):02}/20{r.randint(10, 25)}",
    "stock": lambda r: str(r.choice((0, 3, 7, 12, 48, 150, 2300)) + r.randint(0, 2)),
    "town": lambda r: r.choice(("Leeds", "St. Ives", "Bad Ems", "Oslo", "Aix-en-Provence", "Port of Spain")),
}
FACT_FRAMES = (
    ("<table>{}</table>", "<tr><th>{label}</th><td{mark}>{value}</td></tr>"),
    ("<table>{}</table>", "<tr><td><b>{label}:</b></td><td>{value}</td></tr>"),
    ("<dl>{}</dl>", "<dt>{label}</dt><dd{mark}>{value}</dd>"),
    ("<ul>{}</ul>", "<li{mark}>{label}: {value}</li>"),
    ("<p>{}</p>", "<b>{label}:</b> {value}<br>"),
    ("<p>{}</p>", "{label}: {value} | "),
    ("<div>{}</div>", "<div class=row><span class=k>{label}</span> <span{mark}>{value}</span></div>"),
)
ROW_FRAMES = (
    ("<table><tr><td><b>Item</b></td><td><b>Details</b></td></tr>{}</table>", "<tr{}>{}</tr>", "td"),
    ("<table><tr><th>Item</th><th>Details</th></tr>{}</table>", "<tr{}>{}</tr>", "td"),
    ("<div class=list>{}</div>", "<div{}>{}</div>", "div"),
    ("<ul>{}</ul>", "<li{}>{}</li>", "span"),
    ("<div>{}</div>", "<hr{}>{}", "font"),
)


class Shop:
    """`seed` decides the layout; `goods` the items, and with `fields` what is said of them."""

    def __init__(self, seed, goods, fields):
        self.random, self.goods, self.fields = Random(seed), Random(goods), fields
        self.seed, self.naming = seed, self.random.choice(("plain", "generated", "none"))
        self.price = Random(str(sorted(FACTS)) + str(goods // 1000)).choice(("${}.{}", "{},{} €", "£{}.{}"))
        self.optional = self.random.sample(fields, self.random.randint(0, 2))

    def detail_site(self, pages):
        random, made = self.random, []
        frame, row = random.choice(FACT_FRAMES)
        order = random.sample(self.fields, len(self.fields))
        has_teasers, has_sales, has_notes = (random.random() < 0.5 for _ in range(3))
        heading, title = random.choice(("h1", "h1", "h2")), random.choice(("{} | Depot", "Depot", "{}"))
        for number in range(pages):
            item = self._item(is_whole=not number)
            facts = "".join(
                row.format(label=name.capitalize(), value=item[name], mark=self._mark(name) * (self.seed % 2))
                for name in order
                if name in item
            )
            was = f"<del{self._mark('old-price')}>{self._item()['price']}</del> " * (
                has_sales and number % 3 == 1
            )
            teasers = "".join(
                f"<li><a href=#{self._mark('name')}>{o['name']}</a> "
                f"<span{self._mark('price')}>{o['price']}</span></li>"
                for o in (self._item() for _ in range(3 * has_teasers))
            )
            note = f"<p>{' '.join(random.sample(WORDS, 9))}.</p>" * (has_notes * random.randint(0, 2))
            body = (
                f"<main><{heading}{self._mark('name')}>{item['name']}</{heading}>{note}<p{self._mark('offer')}>{was}"
                f"<span{self._mark('price')}>{item['price']}</span></p>{frame.format(facts)}</main>"
                f"<div{self._mark('related')}><h3>See also</h3><ul>{teasers}</ul></div>"
            )
            made.append(
                (self._page(title.format(item["name"]), body), {"values": {n: [v] for n, v in item.items()}})
            )
        if random.random() < 0.3:
            made.append((self._page("Help", "<main><p>Write to us.</p></main>"), {"values": {}}))
        return self._site("detail", made)

    def list_site(self, pages):
        random, made = self.random, []
        frame, row, cell = random.choice(ROW_FRAMES)
        order = ["name", *random.sample(["price", *self.fields[:2]], 3)]
        is_striped, has_authors = random.random() < 0.3, random.random() < 0.4
        inner = dict(zip(order, ("a", *random.sample(("b", "i", "em", "u"), 3)), strict=True))
        for _ in range(pages):
            items, rows = [self._item(is_whole=n < 1) for n in range(random.randint(5, 14))], []
            values = {name: [item[name] for item in items if name in item] for name in order}
            for number, item in enumerate(items):
                shown = {n: f"<{inner[n]}{self._mark(n)}>{item[n]}</{inner[n]}>" for n in order if n in item}
                cells = [f"<{cell}>{shown.get(n, '')}</{cell}> " for n in order if n in shown or cell == "td"]
                if has_authors:
                    values.setdefault("author", []).extend(
                        own := random.sample(PEOPLE, random.choice((1, 1, 2, 3)))
                    )
                    cells.append(f"<{cell}>by {', '.join(f'<cite>{name}</cite>' for name in own)}</{cell}>")
                rows.append(
                    row.format(f" class={'odd' if number % 2 else 'even'}" * is_striped, "".join(cells))
                )
            top = self._item()
            teaser = f"<div{self._mark('promo')}><h3>Today</h3><a href=#>{top['name']}</a> "
            teaser += f"<b>{top['price']}</b></div>"
            body = f"{teaser}<h2>Results</h2>{frame.format(''.join(rows))}<p><a href=#>Next page</a></p>"
            made.append((self._page("Results", body), {"values": values, "records": []}))
        return self._site("list", made)

    def _item(self, is_whole=True):
        goods = self.goods
        item = {
            "name": " ".join(goods.sample(WORDS, goods.randint(1, 5))).capitalize()
            + goods.choice(("", "", " 200", ", large")),
            "price": self.price.format(goods.randint(2, 400), goods.choice(("00", "50", "95"))),
            **{name: make(goods) for name, make in FACTS.items()},
        }
        absent = {name for name in self.optional if not is_whole and self.random.random() < 0.35}
        return {name: item[name] for name in ("name", "price", *self.fields) if name not in absent}

    def _mark(self, name):
        code = Random(f"{self.seed}{name}").randrange(16**5)
        return {"plain": f' class="{name}"', "generated": f' class="css-{code:x}"', "none": ""}[self.naming]

    def _page(self, title, body):
        menu = "".join(f"<li><a href=#>{name}</a></li>" for name in ("Home", "New in", "Help"))
        footer = f"<footer><p>Free delivery from <b>{self.price.format(80, '00')}</b></p></footer>"
        return f"<html lang=en><title>{title}</title><body><nav><ul>{menu}</ul></nav>{body}{footer}"

    def _site(self, sort, made):
        name = f"invented-{sort}-{self.seed}"
        pages = {f"{n}.html": as_page(name, f"{n}.html", text.encode()) for n, (text, _) in enumerate(made)}
        gold = {page: line for page, (_, line) in zip(pages, made, strict=True)}
        values = {field: list(dict.fromkeys(own))[:2] for field, own in gold["0.html"]["values"].items()}
        return Site(name, pages, gold, [{"page": "0.html", "values": values}])


def invented_sites(count):
    for seed in range(count):
        random = Random(seed)
        shop = Shop(seed, 1000 * seed, random.sample(sorted(FACTS), 4))
        yield (
            shop.detail_site(random.choice((3, 6, 10)))
            if seed % 2 == seed // 2 % 2
            else shop.list_site(random.choice((1, 3)))
        )


def invented_redesigns(count):
    """Pairs of one shop in two layouts. The second may lack a field, have a new one and show other goods."""
    for seed in range(1000, 1000 + count):
        random = Random(seed)
        fields = random.sample(sorted(FACTS), 5)
        before = Shop(seed, 1000 * seed, fields[:4])
        after = Shop(seed + 5000, 1000 * seed + random.randint(0, 2), random.choice((fields[:4], fields[1:])))
        if seed % 3:
            yield before.detail_site(random.choice((1, 6))), after.detail_site(random.choice((1, 4, 8)))
        else:
            yield before.list_site(2), after.list_site(random.choice((1, 2)))
