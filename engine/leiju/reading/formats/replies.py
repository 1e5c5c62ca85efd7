"""What the sender of a mail wrote, without the history that it quotes and without the signature."""

from leiju.base.patterns import regex

PREFIXES = regex(r"(?i)(?:\s*(?:re|fwd?|aw|wg|sv|tr|回复|回覆|答复|转发|轉寄)\s*(?:\[\d+\])?[:：])+\s*")
FORWARDED = regex(r"(?i)\s*(?:fwd?|wg|tr|转发|轉寄)\s*[:：]")
DIVIDER = regex(
    r"(?i)[-_=—\s]*(?:original message|reply message|ursprüngliche nachricht|message d'origine"
    r"|原始邮件|原始郵件|原邮件"
    r"|回复的原邮件|邮件原件|(?P<forward>(?:begin )?forwarded message"
    r"|转发的?(?:邮件|原邮件)(?:信息)?|下面是被转发的邮件))[-_=—:：\s]*"
)
FROM = regex(r"(?i)[|*\s]*(?:from|von|de|发件人|寄件者)\**\s*[:：|]")
FIELD = regex(
    r"(?i)[|*\s]*(?:sent|date|to|cc|subject|gesendet|an|betreff|envoyé|à|objet"
    r"|发送时间|发送日期|日期|时间|收件人|抄送人?|主\s*题|寄件日期|收件者|主旨)\**\s*[:：|]"
)
WROTE = regex(r"(?i)(?:\b(?:wrote|writes|a écrit|escribió|schrieb\b.{0,80})|写道|寫道)\s?[:：]$")
WHEN_OR_WHO = regex(r"\d:\d\d|\d{4}|@")
INTRODUCTION = regex(r"(?:On|Am|Le|El) .*\d|在 ?\d")
SIGNATURE = regex(
    r"(?i)--|(?:sent from|get outlook for|sent with) .{2,30}|(?:发自|从)我的.{2,16}|发自.{1,8}邮箱.{0,8}"
)
CLOSING = regex(
    r"(?i)(?:(?:(?:thanks|thank you)(?: and| &|,) )?"
    r"(?:with )?(?:best|kind|kindest|warm|warmest)? ?(?:regards|wishes)"
    r"|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|(?:many )?thanks(?: again)?"
    r"|thank you|cheers|(?:all the )?best|br"
    r"|此致|祝好|谢谢|謝謝|顺祝商祺|顺颂商祺|祝工作顺利|mit freundlichen grüßen|cordialement)[,.!，。！]?"
)
POSTSCRIPT = regex(r"(?i)p\.?s\b|另[，：:]|又及")
NAME_LINE = regex(r"[^.?!。？！，]{1,40}|(?:\w+\.? ?){1,3}\w+|敬礼！?")
SIGNATURE_LINES = 25  # with a disclaimer
MAX_LINE = 300


def plain_subject(subject: str) -> str:
    prefixes = PREFIXES.match(subject)
    return subject[prefixes.end() :] if prefixes else subject


def own_words(subject: str, body: str) -> str:
    """A forwarded message is what its sender meant to say, so it stays."""
    lines = [line.strip() for line in body.splitlines()]
    forwards, kept = bool(FORWARDED.match(subject)), []
    while lines:
        end = next((place for place in range(len(lines)) if _begins_history(lines, place)), len(lines))
        own = [line for line in lines[:end] if not (line.startswith(">") or _introduces(line))]
        kept += _unsigned(own)
        divider = DIVIDER.fullmatch(lines[end]) if end < len(lines) else None
        if any(kept) and not (forwards or (divider and divider["forward"])):
            break
        forwards, lines = False, _below_heading(lines[end + 1 :])
    text = "\n".join(kept).strip()
    return text or "\n".join(line.lstrip("> ") for line in body.splitlines() if not _introduces(line.strip()))


def _introduces(line: str) -> bool:
    """Whether it is a line like "On 3 May 2025, Li Na wrote:"."""
    return (
        line.endswith((":", "："))
        and len(line) < MAX_LINE
        and bool(WROTE.search(line) and WHEN_OR_WHO.search(line))
    )


def _begins_history(lines: list[str], place: int) -> bool:
    """History that is marked with ">" may have answers within it, so it is removed line by line instead."""
    line = lines[place]
    if not line or len(line) > MAX_LINE:
        return False
    below = [other for other in lines[place + 1 : place + 9] if other]
    if INTRODUCTION.match(line) and below and _introduces(f"{line} {below[0]}") and not _introduces(line):
        lines[lines.index(below[0], place + 1)] = ""  # the introduction was wrapped
        line = lines[place] = f"{line} {below.pop(0)}"
    if _introduces(line):
        return not (below and below[0].startswith(">"))
    return bool(
        DIVIDER.fullmatch(line) or (FROM.match(line) and sum(map(bool, map(FIELD.match, below[:4]))) > 1)
    )


def _below_heading(lines: list[str]) -> list[str]:
    """Apple Mail marks a forwarded message as a quotation."""
    if next(filter(None, lines), "").startswith(">"):
        lines = [line.removeprefix(">").strip() for line in lines]
    first = next(
        (place for place, line in enumerate(lines) if line and not (FROM.match(line) or FIELD.match(line))),
        len(lines),
    )
    return lines[first:]


def _unsigned(lines: list[str]) -> list[str]:
    filled = [place for place, line in enumerate(lines) if line.strip("_")]
    tail = filled[1:][-SIGNATURE_LINES:]
    for place, following in zip(tail, [*tail[1:], None], strict=False):
        is_named = following is None or NAME_LINE.fullmatch(lines[following])
        if SIGNATURE.fullmatch(lines[place]) or (
            is_named and CLOSING.fullmatch(lines[place]) and _has_said(lines[:place])
        ):
            return lines[:place] + [line for line in lines[place:] if POSTSCRIPT.match(line)]
    return lines[: filled[-1] + 1] if filled else []


def _has_said(lines: list[str]) -> bool:
    """A "Thanks" straight after the greeting closes nothing."""
    filled = [line for line in lines if line]
    return len(filled) > 1 or not filled[0].endswith((",", "，", ":", "："))
