"""The words by which shops and recipes name things, in their classes and in their text."""

import re
from collections import defaultdict

_IN_NAMES = {
    "price": """price prices pricing prc preis prix precio preco prezzo prijs pris cena cost amount
        money fiyat""",
    "current": "sale special final current now actual new our discounted reduced promo best selling main",
    "former": """old was regular compare list rrp msrp uvp original orig before previous prev retail base
        normal former standard market mrp""",
    "struck": "strike striked strikethrough struck crossed linethrough through stroke barre",
    "other": """related recommend recommended recommendation recommendations reco recs similar upsell upsells
        crosssell cross also recent recently viewed suggestions suggested accessories sponsored bundle
        bestsellers alternatives together""",
    "tile": "carousel slider swiper slick owl slide tile card teaser thumb thumbnail listing grid",
    "frame": "nav navigation navbar menu megamenu footer sidebar breadcrumb breadcrumbs topbar announcement",
    "dialog": "modal popup dialog drawer overlay tooltip popover minicart cookie newsletter",
    "extra": """shipping delivery ship postage freight installment installments instalment monthly month
        finance financing credit klarna afterpay unit per save saving savings saved discount percent tax
        vat fee warranty coupon points bonus subtotal deposit""",
    "product": "product pdp prod item article artikel produit producto goods detail details buybox summary",
    "title": "title name heading headline",
    "logo": "logo site brand",
    "sku": "sku ref reference artnr articlenumber productcode itemnumber",
    "stock": "stock availability available inventory instock soldout",
    "buy": "addtocart atc buy cart basket purchase",
    "review": "review reviews rating comment comments",
    "ingredients": "ingredient ingredients ingredienti ingredientes zutaten ingredienten ingredienser",
    "steps": "instruction instructions direction directions method step steps preparation zubereitung",
}
_CUES: dict[str, list[str]] = defaultdict(list)
for _cue, _words in _IN_NAMES.items():
    for _word in _words.split():
        _CUES[_word].append(_cue)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_CODES = frozenset(("code", "number", "nr", "id", "identifier"))
_HIDING = frozenset(("hidden", "hide", "d-none", "is-hidden"))
_RESPONSIVE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")


def cues_of_names(names: str) -> set[str]:
    """Gives the cues in an element's classes and id."""
    words = [word.lower() for word in _WORD.findall(names)]
    # Words are also run together, as in `oldprice`.
    words += [part for word in words if "price" in word for part in word.partition("price")]
    cues = {cue for word in words if word in _CUES for cue in _CUES[word]}
    if "product" in cues and not _CODES.isdisjoint(words):
        cues.add("sku")
    if not _HIDING.isdisjoint(names.split()) and not _RESPONSIVE.search(names):
        cues.add("hidden")
    return cues | {"disabled"} if "disabled" in names.split() else cues


def _any_of(phrases: str) -> re.Pattern[str]:
    """Matches, in lower-case text, any of these patterns at the start of a word."""
    return re.compile(r"(?<![a-zа-я])(?:" + "|".join(re.split(r",\s+", phrases.strip())) + ")")


BUY = _any_of(r"""
    add to (?:my |your )?(?:shopping )?(?:cart|bag|basket|trolley|order), buy (?:it )?now, buy$,
    order now, pre-?order, in den (?:warenkorb|einkaufswagen), jetzt kaufen, ajouter au panier, acheter,
    j'achète, añadir a(?:l| la) (?:carr|cesta|bolsa), agregar al carr, comprar,
    adicionar ao (?:carrinho|cesto), aggiungi al carrello, acquista, compralo,
    in (?:de |het )?winkel(?:wagen|mand), lägg i (?:varu|kund), læg i kurv, legg i handle, köp$, kjøp$,
    lisää ostoskoriin, do koszyka, kup teraz, do košíku, koupit, kosárba, adaugă în coș, sepete ekle,
    v košarico, u košaricu, į krepšelį, (?:pievienot |ielikt )groz, в корзину, купить, купити,
    до кошика, в кошик, купи$, в количката, στο καλάθι, カートに(?:入れる|追加), 加入购物车, 加入購物車,
    立即购买, 구매하기, 바로구매, 장바구니 담기, أضف إلى السلة, הוסף לסל, thêm vào giỏ, beli sekarang""")
SOLD_OUT = _any_of(r"""
    out of stock, sold ?out, (?:currently |temporarily )?unavailable, no longer available,
    not (?:in stock|available), discontinued, ausverkauft,
    nicht (?:mehr )?(?:verfügbar|lieferbar|auf lager|vorrätig), vergriffen, (?:en )?rupture de stock,
    épuisé, indisponible, agotado, sin (?:stock|existencias), no disponible, esgotado, indisponível,
    esaurito, non disponibile, uitverkocht, niet (?:op voorraad|leverbaar), slutsåld, slut i lager,
    udsolgt, utsolgt, (?:ikke|ej) (?:på|i) lager, loppuunmyyty, niedostępny, brak w magazynie,
    vyprodáno, není skladem, elfogyott, stoc epuizat, tükendi, stokta yok, ni na zalogi, нет в наличии,
    немає в наявності, εξαντλ, 在庫切れ, 在庫なし, 売り切れ, 缺货, 售罄, 품절, غير متوفر, hết hàng""")
IN_STOCK_WORDS = _any_of(r"""
    in stock, available (?:now|online), only \d+ left, auf lager, (?:sofort )?lieferbar, vorrätig,
    en stock, disponible$, em (?:stock|estoque), disponibile$, op voorraad, i lager, på lager,
    varastossa, dostępny, skladem, raktáron, în stoc, stokta, na zalogi, dobavljivo, в наличии,
    в наявності, 在庫あり, 有货, còn hàng""")
FORMER_PRICE = _any_of(r"""
    was\b, rrp, msrp, m\.?r\.?p, list price, regular price, original, retail, compare at, old price,
    previous, uvp, statt, vorher, bisher, ursprünglich, avant, au lieu, prix (?:initial|conseillé),
    antes, de:, prezzo di listino, adviesprijs, ord\. ?pris, старая, 定価, 原价, 정가""")
NOT_THE_PRICE = _any_of(r"""
    shipping, delivery, postage, orders? (?:over|of|above), spend, save\b, saving, off\b, discount,
    per month, /\s?mo, a month, payments?\b, instal, interest, subtotal, coupon, voucher, gift card,
    approx, warranty, versand, sparen, ersparnis, monat, rate, livraison, économi, mois, envío, ahorr,
    cuotas, frete, juros, parcel, spedizione, verzend, доставк, экономия, скидк, /\s?мес, 送料, 배송,
    \d+ ?x\b, /\s?(?:1 ?|100 ?)?(?:kg|g|l|ml|m|oz|lb)\b""")
WITHOUT_TAX = _any_of(r"""
    ex(?:cl?|cluding)?\.? ?(?:vat|gst|tax|btw), (?:exkl|zzgl)\.? (?:\d+ ?% )?(?:mwst|moms|ust), ht$,
    netto, sin iva, (?:bez|brez) (?:dph|ddv|pdv|vat), без ндс, 税抜""")
PRICE_LABEL = _any_of(r"""
    price, now\b, preis, prix, precio, preço, por:, prezzo, prijs, pris\b, hinta, cena, cijena, fiyat,
    цена, ціна, 価格, 价格, 판매가""")
SKU_LABEL = _any_of(r"""
    (?:item|product|art(?:icle)?|stock|catalog(?:ue)?|part|style|web|ad)\.? ?-?(?:no\b|nr|number|#|code|id\b),
    sku, item(?=:), art\.?$, (?:product|produto|produkt) id\b, id (?:do )?produ[ci]?to?,
    artikel-? ?(?:nr|nummer), bestell-?(?:nr|nummer), produkt(?:nummer|code),
    r[ée]f(?:[ée]rence|erencia|erência)?\b,
    c[óo]d(?:igo|ice|e)?\b(?: (?:d[eo]l? )?(?:produ[ci]?to?|prodotto|articolo|article))?,
    num[ée]ro d.article, varenummer, art\.? ?nr, tuotenumero, k[oó]d(?: produktu| zboží)?\b,
    šifra(?: artikla| izdelka)?, cikkszám, ürün kodu, артикул, код(?: товара| товару)?\b,
    商品(?:番号|コード|编号), 品番, 货号, 상품(?:번호|코드)""")
INGREDIENTS = _any_of(r"""
    ingr[eé]di[eë]n, zutaten, ainekset, składniki, suroviny, hozzávalók, malzemeler, sastojci,
    sestavine, ингредиенты, інгредієнти, υλικ, συστατικ, 材料, 食材, 用料, 재료, מצרכים, المكونات,
    nguyên liệu, bahan, benodigdheden, (?:what )?you(?:.ll| will)? need""")
STEPS = _any_of(r"""
    (?:cooking |recipe |baking )?(?:instru[cçk]|directions?\b|method), (?:la )?recette$, steps\b,
    pr[eé]para[tcçz], how to (?:make|cook|prepare), procedure, zubereitung, anleitung, so geht, étapes,
    elaboración, modo de (?:preparo|fazer), procedimento, bereiding, werkwijze, gör så här, så gör du,
    tillagning, fremgangsmåde, framgangsmåte, slik gjør du, valmistus, przygotowanie, wykonanie, postup,
    elkészítés, yapılışı, hazırlanışı, priprema, приготовлени, приготуванн, εκτέλεση, 作り方, 做法,
    步骤, 만드는 법, אופן ההכנה, طريقة, cách làm, cara membuat""")
AFTER_STEPS = _any_of(r"""
    (?:recipe |cook.s |chef.s )?(?:notes?|tips?)\b, nutrition, comments?\b, reviews?\b, related,
    you (?:may|might), more recipes, share, did you (?:make|try), leave a, video, tags\b, about\b,
    categor, tipps?\b, nährwert, kommentar, conseil, commentaire, consejo, comentario, consigli, dicas""")
AFTER_INGREDIENTS = _any_of(
    "nutrition, nährwert, notes?$, equipment, utensil, ustensil, comments?\\b, related"
)
