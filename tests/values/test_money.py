from decimal import Decimal

import pytest

from gleanery.page.written import as_written
from gleanery.values.money import Money, read_money
from gleanery.values.numbers import read_number


def read(markup, locale=None):
    return read_money(as_written(markup), locale)


@pytest.mark.parametrize(
    "markup",
    [
        "$24<sup>95</sup>",
        "$24⁹⁵",
        "$24.<sup>95</sup>",
        "<sup>$</sup>24<sup>.95</sup>",
        "<b>$</b> <b>24</b> <sup>95</sup>",
        "<i>$</i><i>24</i><i>95</i>",
        "<i>24</i>\n<i class=price__cents>95</i> <i>USD</i>",
        "<i class=fraction>24</i><i>,</i><i class=cents>95</i>",
        "<div>$24</div><div class=priceDecimals>95</div>",
        "$24<!-- -->.<!-- -->95",
        "<i class=offscreen>$24.95</i><i><b>$</b><b>24<b>.</b></b><b class=fraction>95</b></i>",
        "$24.95<sup>1</sup>",
        "<del>$30.00</del> <ins>$24.95</ins>",
        "Was $30.00 Now $24.95",
        "$24.95 Save $5.05 (17%)",
        "$24.95 ($4.99 / 100 g)",
        "$24.95 per 100 g",
        "$24.95 incl. 19% VAT",
        "$20.79 ex VAT $24.95 inc VAT",
        "24€95",
        "24 € 95 TTC",
        "24 руб. 95 коп.",
        "24:95 kr",
        "24, 95 zł",
        "٢٤٫٩٥ د.إ.",
        "Preis: 24,95",
    ],
)
def test_cents_and_what_may_stand_beside_a_price(markup):
    assert read(markup).amount == Decimal("24.95")


@pytest.mark.parametrize(
    ("text", "locale", "amount", "currency"),
    [
        ("£2.5m", "en-GB", "2500000", "GBP"),
        ("$3bn", "en-US", "3000000000", "USD"),
        ("1,2 Mio. €", "de", "1200000", "EUR"),
        ("3 millions d'euros", "fr", "3000000", "EUR"),
        ("80 k€", "fr", "80000", "EUR"),
        ("Rs. 60 Lacs", "en-IN", "6000000", "INR"),
        ("₹2.5 Cr", "en", "25000000", "INR"),
        ("₹45L", None, "4500000", "INR"),
        ("Rp 1,5 jt", "id", "1500000", "IDR"),
        ("Rp 2 M", "id", "2000000000", "IDR"),
        ("2 tỷ 500 triệu đồng", "vi", "2500000000", "VND"),
        ("3억 2,000만원", "ko", "320000000", "KRW"),
        ("2천5백만원", "ko", "25000000", "KRW"),
        ("1万2800円", "ja", "12800", "JPY"),
        ("3.5万元", "zh-CN", "35000", "CNY"),
        ("5 ล้านบาท", "th", "5000000", "THB"),
        ("75¢", "en-CA", "0.75", "CAD"),
        ("45p", "en-GB", "0.45", "GBP"),
        ("450p", "ru", "450", "RUB"),
        ("-,49 €", "de", "0.49", "EUR"),
        ("1.499,-", "de", "1499", None),
        ("129:- kr", "sv", "129", "SEK"),
        ("−5,00 €", "de", "-5", "EUR"),
        ("€ -5,00", "nl", "-5", "EUR"),
        ("CHF-5.00", "de-CH", "-5", "CHF"),
        ("Blue - $5.00", "en-US", "5", "USD"),
        ("NZ $7", "en-US", "7", "NZD"),
        ("$7 CAD", "en-US", "7", "CAD"),
        ("$7 U.S.", "en-CA", "7", "USD"),
        ("7 $ US", "fr-CA", "7", "USD"),
        ("$7", "de", "7", None),
        ("R 250", "en-ZA", "250", "ZAR"),
        ("R 250", "en", "250", None),
        ("JP¥800", "zh", "800", "JPY"),
        ("¥1,000-", "ja", "1000", "JPY"),
        ("۳۰,۰۰۰ تومان", "fa", "30000", None),
        ("12.500 KWD", "en", "12.5", "KWD"),
        ("12.500 ₫", "en", "12500", "VND"),
        ("€2.499", "en", "2499", "EUR"),
        ("€2,499", None, "2499", "EUR"),
        ("2.499 €", "de", "2499", "EUR"),
        ("1,799 €", "de", "1.799", "EUR"),
        ("$3.459", "en-US", "3.459", "USD"),
        ("$2.499", "es-CL", "2499", "CLP"),
        ("1.299<sup>99</sup> lei", "ro", "1299.99", "RON"),
        ("<i>1</i> <i>299</i> Kč", "cs", "1299", "CZK"),
    ],
)
def test_magnitudes_signs_and_currencies(text, locale, amount, currency):
    assert read(text, locale) == Money(Decimal(amount), currency)


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("£10 – £15", "en-GB"),
        ("10-15 €", "de"),
        ("$10 to 15", "en-US"),
        ("$10 to 15 million", "en-US"),
        ("$30.00 $24.95", "en-US"),
        ("€5 $5", "en-US"),
        ("€5 USD", "en-US"),
        ("3 for £10", "en-GB"),
        ("12x R$ 10,00", "pt-BR"),
        ("$5 zillion", "en-US"),
        ("5 MEUR", "fi"),
        ("5 € Mio.", "de"),
        ("Rp 2 M", "en"),
        ("1万5", "zh"),
        ("9块9", "zh"),
        ("1억 5천", "ko"),
        ("Call 911", "en-US"),
        ("20%", "en-US"),
        ("$49+", "en-US"),
        ("($5.00)", "en-US"),
        ("- 5,00 €", "de"),
        ("5,00-", "nl"),
        ("15,000 руб.", "ru"),
        ("1,799 €", None),
        ("$3.45<sup>9</sup>", "en-US"),
        ("$19.99<sup>99</sup>", "en-US"),
        ("<i>1</i><i>2</i><i>9</i> €", "de"),
        ("<i>12</i><i>80</i>円", "ja"),
        ("<i>2</i> <i>49 €</i>", "de"),
        ("$1½", "en-US"),
        ("9" * 40, "en-US"),
    ],
)
def test_what_is_not_understood_is_none(text, locale):
    assert read(text, locale) is None


@pytest.mark.parametrize(
    ("text", "locale", "number"),
    [
        ("2.5 million views", "en", 2_500_000),
        ("1,5 тыс. отзывов", "ru", 1500),
        ("3万人", "ja", 30_000),
        ("5 juta", "en", 5_000_000),
        ("50 m<sup>2</sup>", "de", 50),
        ("50 m²", "de", 50),
        ("2m", "en", 2),
        ("5 min", None, 5),
        ("16 GB", "en", 16),
        ("Vitamin B12", "en", 12),
        ("COVID-19", "en", 19),
        ("１，２００", "ja", 1200),
        ("<b>1</b>,<b>200</b>", "en", 1200),
        ("2m views", "en", None),
        ("3 dozen", "en", None),
        ("5 T", "en", None),
        ("5 mil", "en", None),
        ("10<sup>6</sup>", "en", None),
        ("<i>4</i><i>5</i>", "en", None),
        ("5千米", "zh", None),
    ],
)
def test_plain_numbers(text, locale, number):
    assert read_number(as_written(text), locale) == number
