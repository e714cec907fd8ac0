"""What the desk calls each setting, by the last part of its config key."""

from pbp.messages import Wordable, _

LABELS = {
    "title": _("Title"),
    "language": _("Language of the posts"),
    "thread": _("The thread's address"),
    "gm": _("Your forum account"),
    "login": _("Login name"),
    "password": _("Password or key"),
    "engine": _("Engine"),
    "date_order": _("The forum's dates"),
    "max_length": _("Characters in a post"),
    "gap": _("Seconds between requests"),
    "cookies": _("A browser's cookies.txt"),
    "via": _("Orders come"),
    "tag": _("Tag in a message's subject"),
    "unclear": _("An unclear or late order"),
    "beacon": _("Dice"),
    "deadline": _("Deadline"),
    "timezone": _("Time zone"),
    "min_window": _("Least time for a turn"),
    "grace": _("Grace after the deadline"),
    "remind_before": _("Reminder before the deadline"),
    "poll": _("Check the forum every"),
    "close_early": _("Close a turn once everyone is in"),
    "auto_post": _("Post without me"),
    "auto_rolls": _("Answer dice without me"),
    "read_back": _("Tell players how their orders were read"),
    "notify": _("Notify me at"),
    "checker": _("Address of the dice checker"),
    "relays": _("Beacon relays"),
    "vocabulary": _("More words for the order reader"),
    "name": _("Character"),
    "account": _("Forum account"),
    "gender": _("Gender"),
    "aliases": _("Other names"),
    "private_thread": _("Private thread"),
    "forum.timezone": _("The forum's time zone"),
    "players": _("Players"),
    "schedule": _("Schedule"),
    "options": _("House rules"),
}
HINTS = {
    "gm": _("Exactly as the forum shows it."),
    "login": _("Blank means that pbp reads as a guest."),
    "password": _(
        "With it pbp can post for you and read orders sent by private message. "
        "It stays in a private file on this computer."
    ),
    "engine": _("It decides the posts' markup. Choose it if you paste."),
    "max_length": _("Longer posts are split. Blank means the engine's limit."),
    "cookies": _("Instead of a password: a file in the game's folder."),
    "tag": _("One word; hyphens are fine. Other messages are never opened. Blank makes one up."),
    "beacon": _("With the beacon not even you can foresee a die, but a turn never closes early."),
    "deadline": _("Such as “21:00”, “mon, thu 21:00” or “every 30m”; “none” for no deadline."),
    "min_window": _("Such as 30m, 8h or 2d."),
    "remind_before": _("0m for never."),
    "auto_rolls": _("In a freeform game, each roll is answered in the thread. It needs the forum login."),
    "auto_post": _("A turn with no questions is posted unattended. It needs the forum login."),
    "read_back": _("pbp answers each order, and asks about unclear ones. It needs the forum login."),
    "notify": _("Apprise addresses, one a line, such as tgram://TOKEN/CHAT. A notification holds no order."),
    "checker": _("Download the page under Tools and put it on any site. The opening post will link to it."),
    "relays": _("One a line. Blank means the public ones."),
    "vocabulary": _(
        "A line for each action: its English name, a colon and the words. For example, shoot: yeet, chuck"
    ),
    "account": _("Blank gives the seat to a bot."),
    "aliases": _("With commas between."),
    "private_thread": _("Only for orders in private threads."),
    "forum.timezone": _("If the forum shows its times in another zone than the schedule's."),
}
CHOICES: dict[str, dict[str, Wordable | str]] = {
    "language": {"en": "English", "ru": "Русский"},
    "engine": {
        "": _("detect it"),
    },
    "date_order": {
        "": _("as usual for the engine"),
        "dmy": _("day, month, year"),
        "mdy": _("month, day, year"),
        "ymd": _("year, month, day"),
    },
    "via": {
        "": _("as usual for this game"),
        "public": _("in the public thread"),
        "messages": _("by private message"),
        "threads": _("in private threads"),
        "gm-text": _("as text for the GM only"),
    },
    "unclear": {
        "ask": _("waits for my decision"),
        "hold": _("does not count"),
    },
    "beacon": {
        "none": _("players can check them"),
        "drand": _("also use the drand beacon"),
    },
    "gender": {
        "": _("by the name"),
        "m": _("male"),
        "f": _("female"),
    },
}
SECTIONS = {
    "game": _("The game"),
    "schedule": _("Schedule"),
    "forum": _("Forum"),
    "orders": _("Orders and dice"),
    "unattended": _("Auto-posting and notifications"),
    "options": _("House rules"),
    "vocabulary": _("Your players' own words"),
}
