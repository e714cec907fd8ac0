"""A game that the GM feeds by hand."""

from pbp.forum.paste.saved import write_post
from pbp.referee.gm import timing
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from tests.club import Club


def paste(club, *posts, **options):
    return club.act(import_posts, [("paste", "\n".join(posts).encode())], **options)


def written(club, author, text):
    club.wait(minutes=1)
    return write_post(author, club.now, text)


def in_round_one(folder, **settings):
    club = Club(folder, None, **settings)
    club.act(posting.approve)
    club.act(timing.close_now)
    club.act(posting.approve)
    return club
