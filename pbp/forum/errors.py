"""What can go wrong with a forum."""

from typing import Literal

from pbp.errors import PbpError

Cause = Literal["login", "bot check", "rate limit", "missing", "no access", "partial", "unknown engine"]

_ADVICE: dict[Cause, tuple[str, str]] = {
    "login": (
        "This is a login page, not the thread. Give pbp a forum login or your browser's cookies, "
        "or log in, save the page and import it.",
        "Вместо темы открылась страница входа. Укажите логин на форуме или cookies из браузера "
        "либо войдите сами, сохраните страницу и импортируйте её.",
    ),
    "bot check": (
        "This is a bot check, not the thread. Open the thread in your browser, save the page and import it, "
        "or ask the forum's administrator to let pbp in.",
        "Вместо темы открылась проверка на робота. Откройте тему в браузере, сохраните страницу и "
        "импортируйте её или попросите администратора форума пропускать pbp.",
    ),
    "rate limit": (
        "This is a rate limit notice, not the thread: the forum wants fewer requests. Try again later.",
        "Форум ограничил частоту запросов и не показал тему. Повторите позже.",
    ),
    "missing": (
        "The thread is missing: the forum says that it does not exist. Check its address.",
        "Форум отвечает, что такой темы нет. Проверьте её адрес.",
    ),
    "no access": (
        "The forum gives no access to this thread. Use an account that may read it.",
        "Форум не даёт доступа к этой теме. Нужна учётная запись, которой разрешено её читать.",
    ),
    "partial": (
        "The page is partial: it breaks off before its end, so posts may be missing. Load or save it again.",
        "Страница получена не целиком, и части сообщений может не быть. Загрузите или сохраните её заново.",
    ),
    "unknown engine": (
        "No posts found: this is not a thread's page, or it is from an unknown engine. Check the address, "
        "paste the posts as text, or write a profile for the forum (docs/profiles.md).",
        "Сообщений не найдено: это не страница темы или движок форума неизвестен. Проверьте адрес, "
        "вставьте сообщения текстом или опишите форум в профиле (docs/profiles.md).",
    ),
}


class ForumError(PbpError):
    """A forum could not be read or written to."""


class NotAThread(ForumError):
    """Something else came in place of a whole page of posts. Each cause has a message of its own."""

    def __init__(self, cause: Cause, message: str | None = None, ru: str | None = None) -> None:
        message, ru = (message, ru) if message else _ADVICE[cause]
        super().__init__(message, ru=ru)
        self.cause = cause
