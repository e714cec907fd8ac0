"""What is known for sure of a post that does not stand in the thread.

After any other `ForumError` its fate is unknown, and it must be looked for before it is sent again.
"""

from pbp.forum.errors import ForumError


class NotPosted(ForumError):
    """The forum surely did not take it, so it is safe to send again."""


class HeldForModeration(ForumError):
    """The forum took it and will show it once a moderator agrees. It must not be sent again."""
