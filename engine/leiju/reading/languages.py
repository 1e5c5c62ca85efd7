"""Tells the language of texts, as ISO 639-1 codes."""

from collections import Counter
from collections.abc import Sequence

from leiju.base.han import HAN_CHARACTER
from leiju.base.language import mark
from leiju.base.patterns import regex
from leiju.base.progress import Progress
from leiju.base.threads import spans

CHINESE, ENGLISH, JAPANESE = "zh", "en", "ja"
NAMES = {
    "ar": mark("Arabic"),
    "cs": mark("Czech"),
    "da": mark("Danish"),
    "de": mark("German"),
    "el": mark("Greek"),
    "en": mark("English"),
    "es": mark("Spanish"),
    "fa": mark("Persian"),
    "fi": mark("Finnish"),
    "fr": mark("French"),
    "hi": mark("Hindi"),
    "hu": mark("Hungarian"),
    "id": mark("Indonesian"),
    "it": mark("Italian"),
    "ja": mark("Japanese"),
    "ko": mark("Korean"),
    "nl": mark("Dutch"),
    "no": mark("Norwegian"),
    "pl": mark("Polish"),
    "pt": mark("Portuguese"),
    "ro": mark("Romanian"),
    "ru": mark("Russian"),
    "sv": mark("Swedish"),
    "th": mark("Thai"),
    "tr": mark("Turkish"),
    "uk": mark("Ukrainian"),
    "vi": mark("Vietnamese"),
    "zh": mark("Chinese"),
}

OPENING = 300  # characters that tell a text's language
TELLING = 60  # from this length, a text can be the only one in its language
COMMON = 0.02  # of the texts: a language that shorter texts may be in too
TEXTS_A_STEP = 5_000

KANA_OR_HANGUL = regex("[ぁ-ゖァ-ヺ가-힣]")
NOT_FOR_DETECTOR = regex(r"[\W\d_]+")
# The language of a text that is too short to tell, unless its collection has another in that script.
SCRIPTS = {
    JAPANESE: regex("[ぁ-ゖァ-ヺ]"),
    "ko": regex("[가-힣]"),
    "ru": regex("[а-яА-Я]{2}"),
    "ar": regex("[ء-ي]{2}"),
    ENGLISH: regex("[A-Za-zÀ-ž]{2}"),
}


def language_name(code: str) -> str:
    """In English, to be passed through `tr`. Empty for a text without letters."""
    if code in NAMES or not code:
        return NAMES.get(code, "")
    import pycld2

    return next((name.replace("_", " ").title() for name, each in pycld2.LANGUAGES if each == code), code)


def language_of(text: str) -> str:
    """Of one text alone. `languages_of` does better on short texts."""
    return _detect(text[:OPENING]) or _by_script(text[:OPENING])


def languages_of(texts: Sequence[str], progress: Progress, earlier: Sequence[str] = ()) -> list[str]:
    """A text too short to tell takes the commonest language in its script.

    `earlier` holds the language of each text of a collection that these texts join.
    """
    detected: list[str] = []
    for span in spans(len(texts), TEXTS_A_STEP):
        detected += [_detect(text[:OPENING]) for text in texts[span]]
        progress.check()
    counts = Counter(detected) + Counter(earlier)
    common = {code for code, count in counts.items() if code and count >= COMMON * counts.total()}
    usual: dict[str, str] = {}
    for code in sorted(common, key=lambda code: (-counts[code], code)):
        usual.setdefault(_script_of_language(code), code)
    if counts[JAPANESE] > counts[CHINESE]:
        usual[CHINESE] = JAPANESE  # a short Japanese text may have no kana

    def settled(text: str, code: str) -> str:
        if code and (len(text) >= TELLING or (code in common and code != CHINESE)):
            return code
        if len(common) > len(usual) and (guess := _detect(text[:OPENING], guess=True)) in common - {CHINESE}:
            return guess  # several languages share a script
        script = CHINESE if code == CHINESE else _by_script(text[:OPENING])
        return usual.get(script, script) or code

    return list(map(settled, texts, detected))


def chinese_or_english(text: str) -> str:
    """For a collection that is known to be in these two."""
    return CHINESE if not text.isascii() and HAN_CHARACTER.search(text, 0, OPENING) else ENGLISH


def _detect(opening: str, guess: bool = False) -> str:
    """Empty where unsure, short of a `guess`. Chinese often quotes English, so a little Chinese decides."""
    if chinese_or_english(opening) == CHINESE and not KANA_OR_HANGUL.search(opening):
        return CHINESE
    import pycld2

    if not opening.isprintable():  # the detector refuses control characters
        opening = NOT_FOR_DETECTOR.sub(" ", opening)
    reliable, _, found = pycld2.detect(opening, isPlainText=True, bestEffort=guess)
    code = found[0][1].partition("-")[0]
    return code if (reliable or guess) and code not in ("un", "xx") else ""


def _by_script(opening: str) -> str:
    if chinese_or_english(opening) == CHINESE and len(KANA_OR_HANGUL.findall(opening)) < 2:
        return CHINESE
    return next((code for code, letters in SCRIPTS.items() if letters.search(opening)), "")


def _script_of_language(code: str) -> str:
    """Named by its key in `SCRIPTS`; a language with a script of its own stands for itself."""
    if code in ("ru", "uk", "bg", "sr", "be", "mk", "kk", "mn"):
        return "ru"
    if code in ("ar", "fa", "ur", "ps"):
        return "ar"
    return code if code in (CHINESE, JAPANESE, "ko", "el", "iw", "hi", "bn", "ta", "th") else ENGLISH
