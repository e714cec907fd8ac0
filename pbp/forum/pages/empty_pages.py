"""Why a page holds no posts."""

import re

from pbp.forum.errors import Cause
from pbp.forum.profiles.selectors import Element, every, values

_SAYINGS: dict[Cause, str] = {
    "rate limit": (
        r"too many requests|rate.?limit|error 1015|^429\b|too (?:many times|quickly)|zu viele anfragen"
        r"|слишком (?:много запросов|часто)|превышен\w* (?:лимит|частот|количеств)"
    ),
    "bot check": (
        r"just a moment|checking (?:your browser|if the site)|attention required|ddos.guard"
        r"|(?:you are|you['’]re|are you) (?:a )?(?:human|robot|not a (?:ro)?bot)|\bbot (?:check|verif)"
        r"|enable javascript and cookies|human verification|провер\w+ (?:вашего )?браузер|вы не робот"
    ),
    "missing": (
        r"(?:topic|thread|page|post|forum)\b[^.]{0,40}(?:not exist|doesn.t exist|not (?:be )?found)"
        r"|^404\b|^not found|(?:invalid|no) thread specified|either missing or off"
        r"|could(?: not|n.t) (?:find|locate)|incorrect or outdated|existiert nicht|n.existe pas"
        r"|не существует|не найден|неверная или устаревшая"
    ),
    "login": (
        r"(?:must|need to|have to|requires you to) (?:be )?(?:registered and )?(?:log|sign)(?:ged|ed)?.?in"
        r"|not logged.in|please (?:log|sign).?in|(?:log|sign).?in (?:is )?required|only registered members"
        r"|не (?:авторизованы|вошли)|должны быть (?:зарегистрированы и )?авториз"
        r"|(?:необходимо|нужно) (?:войти|авториз)"
    ),
    "no access": (
        r"not (?:have )?(?:permi|authori[sz]ed|allowed)|no permission|access (?:is )?denied|forbidden"
        r"|been banned|keine berechtigung"
        r"|нет (?:доступа|прав)|доступ\w* (?:запрещ|закрыт)|не имеете (?:доступа|прав)"
    ),
}
_CHALLENGE = re.compile(
    r"_cf_chl_opt|cf-browser-verification|anubis_challenge|_Incapsula_Resource|captcha-delivery\.com"
    r"|sgcaptcha|awsWafCookie|sucuri_cloudproxy|check\.ddos-guard"
)
_NOTICES = (
    "title, h1, #message, .error, .errorwrap, .blockMessage, .errorOverlay, .standard_error, .panel",
    "#fatal_error, #elErrorMessage, #msg, #pun-message",
)
_VISIBLE = ("//body//text()[not(parent::script or parent::style or parent::option or parent::noscript)]",)
_PASSWORD = ("input[type=password]",)
_CAPTCHA = (".g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha, [name*=captcha]",)
_SHORT_PAGE = 3000
"""Characters. A longer page may be a thread on an unknown engine, whose posts could say anything."""


def _cause_in_words(text: str) -> Cause | None:
    return next((cause for cause, content in _SAYINGS.items() if re.search(content, text, re.I)), None)


def cause_of(root: Element, source: str, *, whole: bool) -> Cause:
    if _CHALLENGE.search(source):
        return "bot check"
    text = " ".join(values(root, _VISIBLE))
    short = len(text) < _SHORT_PAGE
    said = _cause_in_words(". ".join(values(root, _NOTICES))[:_SHORT_PAGE])
    said = said or (_cause_in_words(text) if short else None)
    asks_password = bool(every(root, _PASSWORD))
    if said:
        # Engines word "log in first" and "you may not" as one notice; only a member sees it with no form.
        return "no access" if said == "login" and not asks_password and "permission" in text else said
    if not whole and re.search(r"<(?:html|head|body)\b", source[:4096], re.I):
        return "partial"
    title = next(values(root, ("title",)), "")
    if asks_password and (short or re.search(r"log.?in|sign.?in|вход|авториз|anmeld|connexion", title, re.I)):
        return "login"
    return "bot check" if short and every(root, _CAPTCHA) else "unknown engine"
