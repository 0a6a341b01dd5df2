import pytest

from arabic_coref import Document
from arabic_coref.render import comparison_page, html_page
from tests.render import chromium
from tests.render.inline import parse

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = pytest.mark.skipif(not chromium.is_installed(), reason="needs Chromium and its driver")

STORY = "زار {1:رئيس {2:فرنسا}} المدينة وشكر{1:} حكومت{2:ها} في كلمت{1:ه}"
COLOURS = """return [...document.querySelectorAll('.ac-mention, .ac-dropped')].map(
    e => [e.textContent, getComputedStyle(e).backgroundColor])"""
# The width of the text of an element, from its first letter to its last.
WIDTH = """const nodes = [], range = document.createRange();
const walker = document.createTreeWalker(arguments[0], NodeFilter.SHOW_TEXT);
while (walker.nextNode()) nodes.push(walker.currentNode);
range.setStart(nodes[0], 0);
range.setEnd(nodes.at(-1), nodes.at(-1).length);
return range.getBoundingClientRect().width"""


@pytest.fixture(scope="module")
def browser():
    with chromium.start() as driver:
        yield driver


@pytest.fixture
def show(browser, tmp_path):
    def load(pieces):
        path = tmp_path / "page.html"
        path.write_text("".join(pieces), "utf-8")
        browser.get(path.as_uri())
        pointer = webdriver.ActionChains(browser)
        pointer.w3c_actions.pointer_action.move_to_location(0, 0)
        pointer.perform()
        return lambda selector: browser.find_elements("css selector", selector)

    return load


def lit_by(browser, action):
    """The text of each mention whose colour the action changes. A dropped subject has none."""
    before = browser.execute_script(COLOURS)
    action(webdriver.ActionChains(browser, duration=0)).perform()
    after = browser.execute_script(COLOURS)
    return [text for (text, old), (_, new) in zip(before, after, strict=True) if old != new]


def test_hovering_over_a_nested_mention_lights_its_chain_alone(browser, show):
    inner = show(html_page([parse(STORY)]))(".ac-mention .ac-mention")[0]
    assert lit_by(browser, lambda user: user.move_to_element(inner)) == ["فرنسا", "ها"]


def test_hovering_over_an_entity_in_the_list_lights_its_chain(browser, show):
    entity = show(html_page([parse(STORY)]))(".ac-entities li")[0]
    assert lit_by(browser, lambda user: user.move_to_element(entity)) == ["رئيس فرنسا", "", "ه"]


def test_the_tab_key_lights_a_chain_in_its_own_document_only(browser, show):
    show(html_page([parse(STORY), parse("{1:أحمد} في بيت{1:ه}")]))
    tab = webdriver.Keys.TAB
    assert lit_by(browser, lambda user: user.send_keys(tab)) == ["رئيس فرنسا", "", "ه"]


def test_notebook_outputs_affect_neither_each_other_nor_the_notebook(browser, show):
    notebook = '<meta charset="utf-8"><ul><li id="host"><b>host</b></li></ul>'
    style = "return JSON.stringify({...getComputedStyle(document.querySelector('#host'))})"
    show([notebook])
    untouched = browser.execute_script(style)
    outputs = [parse(marked)._repr_html_() for marked in (STORY, "{1:أحمد} في بيت{1:ه}")]
    last = show([notebook, *outputs])(".ac-mention")[-1]
    assert browser.execute_script(style) == untouched
    assert lit_by(browser, lambda user: user.move_to_element(last)) == ["أحمد", "ه"]


def test_a_chain_lights_on_both_sides_of_a_comparison_with_gold_on_the_right(browser, show):
    gold, predicted = parse("{1:أحمد} و{2:علي} في بيت{2:ه}"), parse("أحمد و{1:علي} في بيت{1:ه}")
    find = show(comparison_page([(gold, predicted)]))
    right, left = (side.rect for side in find(".ac-text"))
    assert right["y"] == left["y"] and left["x"] + left["width"] <= right["x"]
    last = find(".ac-mention")[-1]
    assert lit_by(browser, lambda user: user.move_to_element(last)) == ["علي", "ه", "علي", "ه"]


@pytest.mark.parametrize(
    "marked", ["حكومت{1:ها}", "استقبل{1:}{2:هم}", "ب{1:مدينت{2:ه}}", "عَلَيْ{1:هِمْ}", "ل{1:لعمل}"]
)
def test_a_word_that_holds_mentions_is_as_wide_as_when_its_letters_are_joined(
    browser, show, marked
):
    document = parse(marked)
    parted = Document(marked.translate(dict.fromkeys(map(ord, "12:}"))).replace("{", "\u200c"))
    texts = show(html_page([document, Document(document.text), parted]))(".ac-text")
    width, joined, apart = (browser.execute_script(WIDTH, text) for text in texts)
    assert abs(apart - joined) > 1, "the font must have joining forms"
    assert width == pytest.approx(joined, abs=0.1)


def test_arabic_runs_from_the_right_even_after_a_latin_name_and_english_does_not(show):
    texts = show(html_page([Document("Google أعلنت"), Document("Google said")]))(".ac-text")
    assert [text.value_of_css_property("direction") for text in texts] == ["rtl", "ltr"]


def test_markup_in_the_text_and_the_id_stays_text(show):
    markup = '</span></div><b class="x">&amp;<i title="\'"> <!--'
    document = parse(f"{{1:{markup}}} و{{1:هو}} {markup}", id=markup)
    find = show([*html_page([document]), '<meta charset="utf-8">', document._repr_html_()])
    assert not find(".x, i")
    assert [text.get_property("textContent") for text in find(".ac-text")] == [document.text] * 2
    assert [title.text for title in find(".ac-title")] == [markup] * 2
    assert [name.text for name in find("li bdi")] == [markup] * 2


def test_crossing_mentions_each_light_in_full(browser, show):
    document = Document.from_spans("aa bb cc dd ee", [[(0, 5), (9, 11)], [(3, 8), (12, 14)]])
    last = show(html_page([document]))(".ac-mention")[-1]
    assert lit_by(browser, lambda user: user.move_to_element(last)) == ["bb", " cc", "ee"]
