"""Score the reader on labelled posts: `python -m tests.language.score GAME FILE [-v]`.

A file has one JSON object a line, with `author`, `text` and `expect` (`none`, `unclear` or an order),
or, if it is not `.jsonl`, those three parted by ` | `.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from tests.language.tables import ENEMIES, READERS, SQUAD, outcome

VERDICTS = ("right", "wrong and sure", "wrong but likely", "missed", "needless question")


def as_labelled(order):
    """War labels say `move to NAME` for any pace toward a fighter, and `move` for any other."""

    def loosen(part):
        found = re.fullmatch(r"(?:walk|run|sprint|ride|fly)(?: to (.+)| .+)?", part)
        if not found:
            return part
        return f"move to {found[1]}" if found[1] in (*SQUAD, *ENEMIES) else "move"

    return ", ".join(map(loosen, order.split(", ")))


def judge(game, post):
    reading = READERS[game](post["text"], post["author"])
    if post["expect"] in (outcome(reading), as_labelled(outcome(reading))):
        return "right", reading
    if reading.status == "ok":
        return "wrong and sure" if reading.sure else "wrong but likely", reading
    return "missed" if reading.status == "none" else "needless question", reading


def sure_share(game, posts):
    """Of the posts whose `kind` is `short` or `marked`. None if there are none."""
    judged = [judge(game, post) for post in posts if post.get("kind") in ("short", "marked")]
    return (
        sum(verdict == "right" and reading.sure for verdict, reading in judged) / len(judged)
        if judged
        else None
    )


def load(path):
    lines = [line for line in Path(path).read_text(encoding="utf-8").splitlines() if line.strip()]
    if Path(path).suffix == ".jsonl":
        return [json.loads(line) for line in lines]
    rows = [line.replace("\\n", "\n").split(" | ") for line in lines if not line.startswith("#")]
    return [dict(zip(("author", "text", "expect"), row, strict=True)) for row in rows]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=READERS)
    parser.add_argument("file")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each fault")
    options = parser.parse_args()
    posts = load(options.file)
    counts = Counter()
    for line, post in enumerate(posts, 1):
        verdict, reading = judge(options.game, post)
        counts[verdict] += 1
        if options.verbose and verdict != "right":
            problems = "".join(f" [{problem.code}: {problem.quote}]" for problem in reading.problems)
            print(f"{line}. {verdict.upper()} {post['author']}: {post['text']!r}")
            print(f"    expected {post['expect']}; read {outcome(reading)}{problems}")
    orders = sum(post["expect"] != "none" for post in posts)
    print(f"{len(posts)} posts, {orders} with an order, {counts['right'] / len(posts):.1%} right")
    print(", ".join(f"{verdict}: {counts[verdict]}" for verdict in VERDICTS))
    if (share := sure_share(options.game, posts)) is not None:
        print(f"{share:.1%} of the short or marked orders are sure")


if __name__ == "__main__":
    main()
