import pytest

from gleanery.pds.source import Source
from gleanery_jobs.web.lists import is_in_list

FACTS = (("Maker", "Piko"), ("Livery", "Green"), ("Body", "Metal"))


@pytest.mark.parametrize(
    ("holder", "row", "expected"),
    [
        ("ul", "<li><b>{1}</b> for sale</li>", True),
        ("table", "<tr><td>{0}</td><td>{1}</td></tr>", True),
        ("table", "<tr><th>{0}</th><td>{1}</td></tr>", False),
        ("ul", "<li>{0}: <b>{1}</b></li>", False),
        ("dl", "<dt>{0}</dt><dd>{1}</dd>", False),
        ("tr", "<td>{1}</td>", False),
    ],
)
def test_rows_are_a_list_and_labelled_facts_are_not(holder, row, expected):
    html = f"<html><{holder}>{''.join(row.format(*fact) for fact in FACTS)}</{holder}></html>"
    assert is_in_list(Source(html), html.index("Green"), []) == expected
