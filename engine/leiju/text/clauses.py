"""Cuts feedback into clauses, each of which makes about one point, and tells feedback from other text."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from heapq import nsmallest

from leiju.base.han import HAN_RANGES
from leiju.base.patterns import regex
from leiju_resources import RESOURCES

UNSPACED = HAN_RANGES + "\u3040-\u30ff"  # scripts that put no space between words
TITLES = ("Mr", "Mrs", "Ms", "Dr", "St", "vs", "e[.]g", "i[.]e", "a[.]m", "p[.]m", "approx", "[A-Z]")
NOT_A_TITLE = "".join(rf"(?<!\b{title}\.)" for title in TITLES)
CLOSERS = "\"'”’)）」』"
# What lies between two clauses. Each branch starts with the character that the first class has matched.
SEPARATOR = regex(
    rf"[\s.,;!?。，；！？、…~～|•،؛؟।\\](?:"
    rf"(?<=[\n;!?。，；！？…~～|•،؛؟।])"
    rf"|(?<=\.)(?:\.|(?![0-9a-z]){NOT_A_TITLE}|(?<=[{UNSPACED}]\.))"
    rf"|(?<=,)(?!\d{{3}}\b)"
    rf"|(?<=\\)n(?![a-z])"  # a line end that an export has spelt out
    rf"|(?<=[{UNSPACED}]\s)\s*(?=[{UNSPACED}])"
    rf"|(?<= )(?:[-–—]+ |(?=(?i:but|however|although|though|whereas|except|plus|aber|mais|pero|но) )"
    rf"|(?:and|&) (?=[\w'’-]+ \w))"
    rf")[\s.,;!?。，；！？…~～{CLOSERS}]*"
)
# Chinese without punctuation: a clause ends before a conjunction, or after a verdict.
RUN_ON = regex(
    "(?<=[^不].)(?<!\\s)(?=但是|不过|不過|可是|而且|并且|另外|只是|就是|还有就|然而)"
    "|(?:不错|不錯|好吃|难吃|難吃|满意|实惠|给力|干净|热情|方便|一般般|划算|合理"
    "|(?:很|太|挺|超|蛮|非常|特别|超级|有点|比较)[好快慢差贵大小少多足咸淡辣脏吵棒赞高低旧])了?"
    "(?![的地得了啊呀啦哦呢吧吗嘛哈哟噢是就也都还又很到点些吃喝用看闻找听玩心般])(?=\\w.{3})"
)
# What a site puts before a later addition, such as "Update 12/4/2024:".
DATE_AND_COLON = regex(r"\d{1,4}[年/.-]\d{1,2}[月/.-]\d{1,4}日? ?[:：](?!\d)")
STAMP = regex(rf"(?:[{UNSPACED}]{{2,4}}|\b[A-Z][a-z]+(?: on)?)? ?{DATE_AND_COLON.pattern}")
# And before the business's reply. A date or a greeting tells it from a customer's account of what was said.
REPLY = regex(
    r"(?i)[\[【]?(?:(?:[宾賓][馆館]|酒店|商[家户]|店[家主]|[卖賣]家|掌柜|客服|官方|开发者)(?:反[馈饋]|回[复覆])"
    r"|(?:response|reply) from (?:the )?(?:owner|manage\w+|seller|developer|hotel)"
    r"|(?:owner|management|seller|developer|hotel)(?:['’]s)? (?:response|reply))[\]】]? ?"
    rf"(?:{DATE_AND_COLON.pattern}"
    r"|[:：].{0,12}?(?:[感谢謝][谢謝]|尊敬|您好|[亲親][爱愛，,~]|抱歉|\b(?:dear|hello|hi|thanks?)\b))"
)
UNSPACED_CHARACTER = regex(f"[{UNSPACED}]")
TWO_WORDS = regex(rf"[^\W\d_][^\s]*\s[\W\d]*[^\W\d_]|[{UNSPACED}].*?\w|\w.*?[{UNSPACED}]")
LEAD_INS = frozenset(
    re.findall(r"\w+", "但是 不过 可是 而且 另外 还有 总之 其次 首先 所以 然后 其实 最后 总体来说 说实话")
)
SENTENCE_ENDS = frozenset(".!?。！？\n")
SHORTEST_RUN_ON = 9  # characters

SURVEYED_TEXTS = 300
LONGEST_FEEDBACK = 2_000  # characters of the median text
OPENING = 300  # characters of each text that are read
CHARACTERS_A_WORD = 2
MOST_OPINION = 0.15  # of one text, so that a few texts such as "Great" do not decide
OPINION_SHARE = 0.02  # news and requests have about 0.005, reviews 0.04 to 0.1


def clause_spans(text: str) -> list[tuple[int, int]]:
    """Where each clause starts and ends, in code points. A text with no letter has none.

    A piece of one word that is not a sentence joins the next clause, or else the one before.
    """
    if ":" in text or "：" in text:
        text = _without_site_words(text)
    spans: list[tuple[int, int]] = []
    start, last, in_sentence = len(text) - len(text.lstrip()), len(text.rstrip()), False
    for end, following in [*map(re.Match.span, SEPARATOR.finditer(text, start, last)), (last, last)]:
        piece = text[start:end].rstrip()
        ends_sentence = following == last or not SENTENCE_ENDS.isdisjoint(text[end:following])
        if TWO_WORDS.search(piece) and piece not in LEAD_INS:
            end = start + len(piece)
            if len(piece) >= SHORTEST_RUN_ON and UNSPACED_CHARACTER.match(piece[-1]):
                for found in RUN_ON.finditer(text, start + 2, end):
                    if found.end() - start > 2:
                        spans.append((start, found.end()))
                        start = found.end()
            spans.append((start, end))
        elif any(map(str.isalpha, piece)):
            if not ends_sentence:
                continue
            spans.append((spans.pop()[0] if in_sentence and spans else start, start + len(piece)))
        start, in_sentence = following, not ends_sentence
    return spans


def _without_site_words(text: str) -> str:
    """Every other character keeps its place."""
    if (reply := REPLY.search(text)) and any(map(str.isalpha, text[: reply.start()])):
        text = text[: reply.start()]
    return STAMP.sub(lambda stamp: "\n" * len(stamp[0]), text) if DATE_AND_COLON.search(text) else text


def is_feedback(texts: Sequence[str]) -> bool:
    """Whether the texts are short and full of opinion, as reviews and answers to open questions are."""
    return opinion_share(texts) >= OPINION_SHARE


def opinion_share(texts: Sequence[str]) -> float:
    """The mean share of a text's words that give an opinion; 0 for long texts."""
    # Chosen by content, so that the order of the input does not matter.
    sample = nsmallest(SURVEYED_TEXTS, filter(str.strip, texts), key=_checksum)
    if not sample or sorted(map(len, sample))[len(sample) // 2] > LONGEST_FEEDBACK:
        return 0.0
    spaced, unspaced = _opinion_words()
    total = 0.0
    for text in sample:
        rest, n_characters = UNSPACED_CHARACTER.subn(" ", text[:OPENING].lower())
        words = re.findall(r"[^\W\d_]+", rest)
        n_opinions = sum(map(spaced.__contains__, words)) + len(unspaced.findall(text, 0, OPENING))
        total += min(n_opinions / max(len(words) + n_characters / CHARACTERS_A_WORD, 1), MOST_OPINION)
    return total / len(sample)


def _checksum(text: str) -> int:
    return zlib.crc32(text[:64].encode(errors="replace"))


@cache
def _opinion_words() -> tuple[frozenset[str], re.Pattern[str]]:
    words = (RESOURCES / "feedback" / "opinion_words.txt").read_text("utf-8").split()
    return frozenset(words), re.compile("|".join(word for word in words if word >= "\u3040"))
