import numpy as np
import pytest

from leiju import cluster
from leiju.base.progress import Progress
from leiju.pipeline import prepare
from leiju.reading.collection import Collection
from leiju.settings import Settings
from leiju.text.lexicon import FOLDER
from leiju.topics.fit import members_of
from leiju.topics.headings import headings
from leiju.topics.keywords import topic_keywords
from leiju.topics.names import name_topics
from leiju_resources import RESOURCES

SLOW = ["送餐太慢了", "等了两个小时才送到", "配送很快", "外卖超时了半小时", "送得很准时", "速度不错"]
PORTIONS = ["分量太少了", "菜量很足", "量少吃不饱", "份量不错", "给的量太少"]
GRASS = ["the oak tree fell", "an oak tree burned", "my oak tree flowers", "that oak tree grows"]


def described(*groups, encoder="off", **options):
    """The names and keywords of topics that hold the given texts."""
    texts = [text for group in groups for text in group]
    collection = Collection(list(map(str, range(len(texts)))), texts)
    features = prepare(collection, Settings(changes={"encoder": encoder}), Progress())
    members = members_of(features, np.repeat(range(len(groups)), list(map(len, groups))), len(groups))
    names = name_topics(features, texts, members, range(len(groups)), **options)
    return names, topic_keywords(features, members, options.get("excluded", frozenset()))


def test_praise_and_complaint_get_the_neutral_name_of_their_issue():
    assert described(SLOW, PORTIONS)[0] == ["配送速度", "分量"]


def test_a_heading_is_written_in_the_script_of_the_texts():
    packing = ["包裝壞了，很差", "盒子破損", "外包裝不錯", "飯盒漏了", "打包很仔細"]
    assert described(packing, ["價錢太貴", "價格實惠，滿意", "漲價了", "很便宜"])[0] == ["包裝", "價格"]


def test_a_taken_heading_is_qualified_and_an_excluded_one_is_not_used():
    assert described(SLOW, PORTIONS, taken=["配送速度", "配送"])[0][0].startswith("配送速度：")
    names, keywords = described(SLOW, PORTIONS, excluded=frozenset({"分量"}))
    assert "分量" not in names[1] + "".join(keywords[1])


def test_every_theme_is_a_heading():
    assert {each.theme for each in headings()} <= {each.names["en"] for each in headings()}


def test_a_theme_prefers_the_broader_heading():
    assert described(SLOW, PORTIONS, themes=True)[0][0] == "配送"


def test_the_general_topic_is_called_so():
    assert described(GRASS, ["wow", "splendid", "meh"], general=[1])[0] == ["Oak tree", "Overall impression"]


@pytest.mark.parametrize(
    ("texts", "name", "keyword"),
    [
        (
            ["my card isn't working", "card not working abroad", "the card is not working today"],
            "Card not working",
            "not working",
        ),
        (["门锁不灵敏", "门锁很不灵敏啊", "新门锁也不太灵敏"], "门锁不灵敏", "不灵敏"),
    ],
)
def test_a_denied_word_keeps_its_negation(texts, name, keyword):
    names, keywords = described(texts, GRASS)
    assert names[0] == name
    assert keyword in keywords[0] and keyword.removeprefix("not ").removeprefix("不") not in keywords[0]


def test_no_number_address_or_id_is_a_name_or_keyword():
    details = "13800138000 一三八零零一三八 jo.smith@example.org @josmith AB123456 12 Baker Street 中山路88号"
    names, keywords = described(
        [f"{word} {details}"[: 200 - at] for at, word in enumerate(["lamp", "lamps too"])], GRASS
    )
    assert (names[0], keywords[0]) == ("Lamp", ("lamp",))


def test_another_language_gets_its_own_phrases_and_with_the_encoder_headings():
    sport = [
        "Der Stürmer schoss in der zweiten Halbzeit zwei Tore.",
        "Sie gewann das Finale in drei Sätzen gegen die Titelverteidigerin.",
        "Die Mannschaft verlor das Heimspiel und steigt aus der Liga ab.",
        "Der Läufer holte bei den Olympischen Spielen die Goldmedaille.",
    ]
    garden = [f"Der Apfelbaum {what}." for what in ("wurde gefällt", "blüht wieder", "war sehr krank")]
    assert described(sport, garden)[0][1] == "Apfelbaum"
    assert described(sport, garden, encoder="on")[0][0] == "Sport"


def test_every_translated_heading_is_in_the_list():
    lines = (FOLDER / "heading_names.tsv").read_text("utf-8").splitlines()[1:]
    assert {line.split("\t")[0] for line in lines} <= {each.names["en"] for each in headings()}


def test_the_issues_of_feedback_stand_under_their_themes():
    codebook = cluster(RESOURCES / "feedback_sample" / "hotel_reviews.csv", encoder="off").state.codebook
    theme_of = {topic.name: topic.parent for topic in codebook}
    assert (theme_of["Bathroom"], theme_of["Parking"], theme_of["Breakfast"]) == (
        "Rooms",
        "Location (all)",
        "Dining",
    )
    assert set(theme_of).isdisjoint(theme_of.values())
