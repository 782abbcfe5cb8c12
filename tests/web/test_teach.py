"""The teaching page, worked with the mouse and the keyboard in Chromium."""

import json
import shutil

import pytest

from gleanery import Wrapper
from support import EXAMPLES, jsonl
from support.browser import Teacher, teaching

SHOP = EXAMPLES / "site/shop"
ITEMS = sorted(SHOP.glob("item-*.html"))


def offers(*rows):
    items = "".join(
        f"<li><a href='/p/{name}'>{name}</a> <b{kind}>{price}</b></li>" for name, price, kind in rows
    )
    return f"<html><body><h1>Offers</h1><ul>{items}</ul></body></html>"


def column(teacher, number=-1):
    return [row[number] for row in teacher.records()]


@pytest.mark.slow
def test_a_saved_wrapper_extracts_and_can_be_taught_further(tab, tmp_path):
    shutil.copytree(SHOP, tmp_path / "our shöp")
    words = ("our shöp", "--urls", "*/item-*", "-o", "shop.json")
    with teaching(*words, cwd=tmp_path) as command:
        teacher = Teacher(tab, command.url)
        teacher.teach(name="Tank engine", price="€149.00")
        assert teacher.lit() == ["Tank engine, green", "€149.00"]
        assert len(teacher.records()) == 12
        assert teacher.records()[1] == ["item-2.html", "Express locomotive", "€289.50"]
        assert not (tmp_path / "shop.json").exists()
        teacher.save()
    assert (command.returncode, "not saved" in command.said) == (0, False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["our shöp", "shop.json"]
    (found,) = jsonl("extract", tmp_path / "shop.json", SHOP / "item-3.html")
    assert found["records"] == [{"name": "Diesel railcar", "price": "€119.90"}]
    (example,) = json.loads((tmp_path / "shop.json").read_bytes())["examples"]
    assert (example["page"], example["values"]["price"][0]["text"]) == ("our shöp/item-1.html", "€149.00")

    with teaching(*words, cwd=tmp_path) as command:
        teacher = Teacher(tab, command.url)
        assert (teacher.status(), teacher.lit()) == ("Saved to shop.json", ["Tank engine, green", "€149.00"])
        teacher.teach(number="BL-1037")
        assert teacher.records()[1][1:] == ["Express locomotive", "€289.50", "BL-1074"]
    assert "not saved" in command.said
    assert list(Wrapper.load(tmp_path / "shop.json").fields) == ["name", "price"]


def test_all_matches_of_a_list_light_up_and_links_can_be_taken(tab, serve):
    teacher = Teacher(tab, serve(SHOP / "index.html", SHOP / "page-2.html").url)
    teacher.teach(name="Tank engine", price="€149.00")
    assert {"Express locomotive", "Coal wagon", "€289.50", "€18.90"} < set(teacher.lit())
    tab.keyboard.down("Shift")
    teacher.click("Tank engine")
    tab.keyboard.up("Shift")
    tab.get_by_role("button", name="Link").click()
    teacher.name("link")
    assert teacher.records()[6] == ["page-2.html", "Semaphore signal", "€32.00", "item-7.html"]
    assert teacher.sheet.locator("a[data-g-lit]").count() == 6


def test_a_click_on_a_wrong_match_rules_it_out_and_another_takes_that_back(tab, serve):
    rows = [("tea", "€2.10", ""), ("jam", "€3.20", ""), ("rum", "€9.00", " class=ad"), ("oil", "€4.40", "")]
    more = [("ham", "€5.50", ""), ("gin", "€8.00", " class=ad"), ("rye", "€1.30", "")]
    teacher = Teacher(tab, serve(offers(*rows), offers(*more)).url)
    teacher.teach(price="€2.10")
    everything = ["€2.10", "€3.20", "€9.00", "€4.40", "€5.50", "€8.00", "€1.30"]
    assert " ".join(column(teacher)).count("€") == 7
    teacher.click("€9.00")
    shown = " ".join(column(teacher))
    assert [price for price in everything if price not in shown] == ["€9.00", "€8.00"]
    teacher.save()
    assert teacher.status() == "Saved to wrapper.json"
    teacher.click("€9.00")
    assert "€8.00" in " ".join(column(teacher))


def test_a_list_can_be_made_one_value_and_facts_are_no_list(tab, serve):
    teacher = Teacher(tab, serve(SHOP / "index.html", SHOP / "page-2.html").url)
    teacher.teach(first="Tank engine")
    tab.get_by_role("button", name="first is a list", pressed=True).click()
    teacher.wait()
    assert column(teacher) == ["Tank engine, green", "Semaphore signal"]
    tab.on("dialog", lambda question: question.accept())
    teacher = Teacher(tab, serve(ITEMS[0]).url)
    teacher.teach(number="BL-1037")
    assert teacher.lit() == ["BL-1037"]


def test_the_keyboard_alone_will_do(tab, serve, tmp_path):
    teacher = Teacher(tab, serve(*ITEMS).url)
    teacher.press(*["ArrowDown"] * 8)
    assert tab.locator("#spoken").text_content() == "Tank engine, green"
    teacher.press("Enter", *"name", "Enter", "]", "/", *"289.5", "0", "Enter", *"price", "Enter")
    assert teacher.records()[2][1:] == ["Diesel railcar", "119.90"]
    teacher.press("]", "/", *"119", "Escape", "x")
    assert tab.locator(".chip.negative").text_content().startswith("119.90")
    teacher.press("Control+z", "Control+s")
    tab.locator("#status.good").wait_for()
    wrapper = Wrapper.load(tmp_path / "wrapper.json")
    assert list(wrapper.fields) == ["name", "price"]
    assert not any(entry.negatives for entry in wrapper.spec.examples)


def test_a_selection_is_exact_among_entities_emoji_and_line_ends(tab, serve):
    def page(author, year):
        line = f"🚂🚂 Fish &amp; chips&nbsp;&#8212; written\r\nby {author} in {year}"
        return f"<html><body>\r\n<table>{line}<tr><td>x</table><p class=by>{line}</p></body></html>"

    server = serve(page("Ann Lee", 1999), page("Bo Ek", 2004), page("Cy de Vos", 2011))
    teacher = Teacher(tab, server.url)
    teacher.select("Ann Lee", nth=1)
    teacher.name("author")
    (mark,) = server.lesson.taught.marks
    assert mark.start == page("Ann Lee", 1999).rindex("Ann Lee")
    teacher.click("Fish", nth=1)
    tab.locator("#value").fill("1999")
    teacher.name("year")
    assert [row[1:] for row in teacher.records()[1:]] == [["Bo Ek", "2004"], ["Cy de Vos", "2011"]]


def test_what_a_page_hides_can_be_taught(tab, serve):
    def page(maker, stars, file):
        data = json.dumps({"@type": "Product", "brand": maker})
        return f"""<html><script type="application/ld+json">{data}</script><body><h1>Kit</h1>
            <span class=stars title="{stars} stars"></span> <a href="{file}.pdf"><i class=icon></i></a>"""

    teacher = Teacher(tab, serve(page("Märklin", 4, "a"), page("Piko & Söhne", 5, "b")).url)
    teacher.sheet.locator("a").click(force=True)
    teacher.name("manual")
    tab.get_by_label("Hidden").check()
    teacher.teach(maker="Märklin")
    teacher.sheet.locator(".stars").click(force=True)
    teacher.name("stars")
    assert teacher.records()[1][1:] == ["b.pdf", "Piko & Söhne", "5 stars"]


def test_plain_text_is_taught_alike(tab, serve):
    logs = [f"Report\nStation: {name}\nTrains <today>: {n}\n" for name, n in (("Brig", 12), ("Chur", 7))]
    teacher = Teacher(tab, serve(*logs, suffix="txt").url)
    teacher.select("Brig")
    teacher.name("station")
    assert column(teacher) == ["Brig", "Chur"]


def test_fields_are_renamed_typed_and_removed_and_outlive_a_reload(tab, serve, tmp_path):
    teacher = Teacher(tab, serve(*ITEMS[:4]).url)
    teacher.teach(name="Tank engine", cost="€149.00", spare="BL-1037")
    tab.get_by_label("Name of cost").fill("price")
    teacher.press("Enter")
    tab.get_by_label("Type of price").select_option("text")
    tab.get_by_label("Remove spare").click()
    teacher.wait()
    tab.on("dialog", lambda question: question.accept())
    tab.reload()
    teacher.wait()
    teacher.save()
    fields = Wrapper.load(tmp_path / "wrapper.json").fields
    assert {name: field.type for name, field in fields.items()} == {"name": "text", "price": "text"}


def test_a_save_that_fails_says_so_and_loses_nothing(tab, serve, tmp_path):
    teacher = Teacher(tab, serve(*ITEMS[:2]).url)
    teacher.teach(price="€149.00")
    (tmp_path / "wrapper.json").mkdir()
    teacher.save()
    assert teacher.status().startswith("Cannot write wrapper.json")
    (tmp_path / "wrapper.json").rmdir()
    teacher.press("Control+s")
    tab.locator("#status.good").wait_for()
    assert list(Wrapper.load(tmp_path / "wrapper.json").fields) == ["price"]


def test_a_hostile_page_runs_nothing_and_loads_nothing(tab, serve, outside):
    url, run = outside.url, f"top.ran = true; fetch('{outside.url}/script')"
    name = f"&lt;img src={url}/name onerror=top.ran=true&gt;"
    page = f"""<html><head><title>{name}</title><base href="{url}/"><script>{run}</script>
        <meta http-equiv=refresh content="0; url={url}/refresh"><script src="{url}/a.js"></script>
        <link rel=stylesheet href="{url}/a.css"><link rel=preconnect href="{url}"><link rel=prefetch href=b>
        <style>@import "{url}/b.css"; @font-face {{ font-family: f; src: url({url}/f.woff) }}
          h1 {{ font-family: f; background: url({url}/c.png) }}</style></head>
        <body onload="{run}" background="{url}/d.png"><h1 onclick="{run}">{name}</h1>
        <p style="background: url({url}/e.png)">&#xFDD0;0,9,9&#xFDD1; <a href="{url}/" ping="{url}/">away</a>
        <a href="javascript:{run}" target=_top>script</a></p>
        <img src="{url}/g.png" srcset="{url}/h.png 2x" onerror="{run}" id=body name=querySelectorAll>
        <svg onload="{run}"><image href="{url}/i.png"/></svg><iframe src="{url}/frame"></iframe>
        <object data="{url}/o"></object><embed src="{url}/p"><video poster="{url}/q.png"></video>
        <form action="{url}/form"><input name=parentElement autofocus onfocus="{run}">
        <button>send</button></form><video src="{url}/v"></video>
        <noscript><p title="</noscript><img src={url}/r.png>"></noscript><b data-g="[">bold</b>"""
    answered = []
    tab.on("response", lambda response: answered.append(response.url))
    server = serve(page, page.replace("name onerror", "other onerror"))
    teacher = Teacher(tab, server.url)
    for text in ("away", "script", "send"):
        teacher.click(text)
        teacher.press("Escape")
    teacher.click("<img src")
    teacher.name("<b>field</b>")
    assert column(teacher)[1] == f"<img src={url}/other onerror=top.ran=true>"
    assert tab.locator("#records th").last.text_content() == "<b>field</b>"
    assert (tab.url, teacher.sheet.url) == (server.url, f"{server.url}page/0")
    assert tab.evaluate("window.ran") is None
    assert outside.requests == []
    assert all(address.startswith((server.url, "data:")) for address in answered)


def test_a_second_tab_keeps_what_the_first_has_saved(tab, browser, serve, tmp_path):
    server = serve(*ITEMS[:3])
    with browser.new_page() as other:
        first, second = Teacher(tab, server.url), Teacher(other, server.url)
        first.teach(name="Tank engine")
        first.save()
        second.teach(price="€149.00")
        second.save()
        assert "another tab has saved name" in second.status()
        assert list(Wrapper.load(tmp_path / "wrapper.json").fields) == ["name"]
        second.wait()
        second.press("Control+s")
        other.locator("#status.good").wait_for()
    assert list(Wrapper.load(tmp_path / "wrapper.json").fields) == ["name", "price"]


def test_a_name_is_saved_while_it_is_typed_and_refused_if_it_collides(tab, serve, tmp_path):
    teacher = Teacher(tab, serve(*ITEMS[:3]).url)
    teacher.teach(name="Tank engine", price="€149.00")
    for clash in ("NAME", "name"):
        tab.get_by_label("Name of price").fill(clash)
        teacher.press("Control+s")
        assert teacher.status().startswith("There is a field name already")
    assert not (tmp_path / "wrapper.json").exists()
    tab.get_by_label("Name of price").fill("cost")
    teacher.press("Control+s")
    tab.locator("#status.good").wait_for()
    assert list(Wrapper.load(tmp_path / "wrapper.json").fields) == ["name", "cost"]
    teacher.click("BL-1037")
    for clash in ("Cost", "cost currency"):
        teacher.name(clash)
        assert "Choose another name" in tab.locator("#field").evaluate("input => input.validationMessage")


def test_where_fields_overlap_a_click_corrects_the_one_on_top(tab, serve):
    pages = [
        f"<html><body><p class=by>Written by <b>{name}</b></p></body></html>" for name in ("Ann Lee", "Bo Ek")
    ]
    teacher = Teacher(tab, serve(*pages).url)
    teacher.click("Written")
    tab.locator("#wider").click()
    teacher.name("line")
    tab.keyboard.down("Shift")
    teacher.click("Ann Lee")
    tab.keyboard.up("Shift")
    teacher.name("author")
    teacher.turn_to(1)
    teacher.click("Bo Ek")
    assert tab.locator(".chip.negative").text_content().startswith("Bo Ek")
