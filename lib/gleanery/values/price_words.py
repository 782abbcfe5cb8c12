"""The words that may stand beside a price without changing it, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABELS = _words("""
    price prices cost costs only now from sale total net gross rrp msrp was each preis nur jetzt ab uvp statt
    prix dès de partir seulement precio desde solo pvp preço por apenas prezzo da prijs vanaf voor van nu pris
    från fra kun hinta alk cena ceny od cijena kaina hind preț pret ár ára fiyat fiyatı harga giá τιμή цена
    ціна стоимость от від всего 格 价 價 込 価 가 격 า سعر السعر قیمت מחיר मूल्य कीमत""")
"""What may stand before a number that has no currency."""
PER = _words("""
    / per pro je par por al la le il a an the za na på pr kohta за на every each for für pour with""")
"""What may lead from an amount to what it buys: `$5 per 100 g`."""
TAXES = _words("""
    vat gst hst tax taxes mwst ust tva iva btw moms mva dph ddv pdv áfa kdv alv ндс пдв φπα ttc ht htva tvac
    netto brutto net gross inc incl including inkl ex exc excl excluding exkl zzgl plus 税 稅 含""")
WITHOUT_TAX = _words("ex exc excl excluding exkl ht htva netto bez без")
TRAILERS = (
    PER
    | TAXES
    | _words("""
    ea only now sale off save was list price regular retail msrp rrp approx est obo ono or and in at on to
    from free shipping delivered postage unit pc pcs piece pair set pack box case roll yard month monthly mo
    year yearly yr annually week weekly day daily night hour hourly hr pcm pw pa pp pppn cash each total
    instead statt stück stk st vb uvp monatlich mtl unité pièce mois au cada unidad ud uds un mes mês à no em
    cad cadauno pz stuk styck kpl szt sztuka z s ks kus vč db buc adet шт с руб""")
)
"""What may follow a number directly. Any other word there may be a magnitude or a unit."""
FORMER = _words("""
    was were old regular original originally list rrp msrp compare before save saving savings discount statt
    uvp vorher bisher ehemalig sparen ersparnis avant économisez antes ahorra ahorras prima risparmi risparmia
    původní ušetříte było старая было экономия скидка 原 定""")
"""What marks an amount as an earlier price or a saving."""
LINKS = _words("de d di of des '")
"""What may stand between a magnitude and its currency: `5 millions d'euros`."""
