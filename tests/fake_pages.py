"""The pages of tests/fake_forum.py: our own small markup, with the ids and classes of phpBB 3.3."""

import re
from datetime import UTC
from functools import lru_cache
from html import escape

_HELD = '<p class="post-notice unapproved"><strong>This post waits for a moderator.</strong></p>'
_CODE = re.compile(r"\[code\]\n?(.*?)\[/code\]", re.DOTALL | re.IGNORECASE)
_INNERMOST_QUOTE = re.compile(r"\[quote(?:=([^\]]*))?\]((?:(?!\[quote[=\]]).)*?)\[/quote\]", re.DOTALL)


@lru_cache(maxsize=4096)
def bbcode(source):
    """[code], [quote], [b], [i] and [u]; as on phpBB, other tags stay as typed."""
    blocks = []

    def set_aside(code):
        blocks.append(
            f'<div class="codebox"><p>Code: <a href="#">All</a></p><pre><code>{code[1]}</code></pre></div>'
        )
        return f"\0{len(blocks) - 1}\0"

    def quote(match):
        cite = f"<cite>{match[1].replace('&quot;', '')} wrote:</cite>" if match[1] else ""
        return f"<blockquote><div>{cite}{match[2]}</div></blockquote>"

    html, quotes = _CODE.sub(set_aside, escape(source.replace("\r\n", "\n"))), True
    while quotes:
        html, quotes = _INNERMOST_QUOTE.subn(quote, html)
    for tag, element in (("b", "strong"), ("i", "em"), ("u", "u")):
        html = re.sub(rf"\[{tag}\](.*?)\[/{tag}\]", rf"<{element}>\1</{element}>", html, flags=re.DOTALL)
    return re.sub(r"\0(\d+)\0", lambda match: blocks[int(match[1])], html.replace("\n", "<br>\n"))


def frame(title, content, viewer, section="index"):
    mode = "logout&amp;sid=0" if viewer else "login"
    door = f'<a href="./ucp.php?mode={mode}">{escape(viewer or "Login")}</a>'
    return f"""<!DOCTYPE html>
<html dir="ltr" lang="en-gb"><head><meta charset="utf-8"><title>{escape(title)}</title></head>
<body id="phpbb" class="section-{section}"><div id="wrap">
<div id="page-header"><ul id="nav-main"><li>{door}</li></ul>
<ul class="breadcrumbs"><li><a href="./index.php">Index</a>
<a href="./viewforum.php?f=2">Games</a></li></ul></div>
<div id="page-body">{content}</div>
<div id="page-footer">All times are <span title="UTC">UTC</span>. Powered by phpBB</div>
</div></body></html>"""


def notice(text, viewer, leads_to=None):
    page = frame(
        "Information", f'<div class="panel" id="message"><h2>Information</h2><p>{text}</p></div>', viewer
    )
    refresh = f'<meta http-equiv="refresh" content="3; url={escape(leads_to)}">' if leads_to else ""
    return page.replace("</head>", f"{refresh}</head>")


def _member(post):
    profile = f"./memberlist.php?mode=viewprofile&amp;u={post.author_id}"
    return f'<a href="{profile}" class="username">{escape(post.author)}</a>'


def _date(moment):
    return f"{moment.astimezone(UTC):%a %b %d, %Y %I:%M %p}"


def _post(post):
    link = f"./viewtopic.php?p={post.id}#p{post.id}"
    moment = post.time.astimezone(UTC).isoformat(timespec="seconds")
    edit = (
        post.edited_at
        and f"Last edited by {_member(post)} on {_date(post.edited_at)}, edited 1 time in total."
    )
    return f"""<div id="p{post.id}" class="post has-profile"><div class="inner">
<dl class="postprofile" id="profile{post.id}"><dt>{_member(post)}</dt></dl>
<div class="postbody"><div id="post_content{post.id}"><h3><a href="{link}">Re: The game</a></h3>
<p class="author"><a href="{link}">Post</a> <span class="responsive-hide">by <strong>{_member(post)}</strong>
&raquo; </span><time datetime="{moment}">{_date(post.time)}</time></p>
{_HELD * post.held}<div class="content">{bbcode(post.text)}</div>
{f'<div class="notice">{edit}</div>' if edit else ""}
</div></div></div></div>"""


def _pager(address, start, size, total):
    links = ""
    if start:
        previous = f"&amp;start={start - size}" if start > size else ""
        links += f'<li class="arrow previous"><a href="{address}{previous}" rel="prev">Previous</a></li>'
    links += f'<li class="active"><span>{start // size + 1}</span></li>'
    if start + size < total:
        links += (
            f'<li class="arrow next"><a href="{address}&amp;start={start + size}" rel="next">Next</a></li>'
        )
    return f'<div class="pagination"><ul>{links}</ul></div>'


def thread(topic, posts, start, size, viewer, order="", miscount=0):
    address = f"./viewtopic.php?t={topic}{order}"
    content = f'<h2 class="topic-title"><a href="{address}">The game</a></h2>'
    content += _pager(address, start, size, len(posts) + miscount) + "".join(
        map(_post, posts[start : start + size])
    )
    return frame("The game", content, viewer, "viewtopic")


def inbox(messages, start, size, viewer, on_hold=False):
    rows = "".join(
        f'<li><dl><dt><a href="./ucp.php?i=pm&amp;mode=view&amp;p={message.id}" class="topictitle">'
        f"{escape(message.subject)}</a><br>by {_member(message)} &raquo; {_date(message.time)}</dt>"
        f'<dd><input type="checkbox" name="marked_msg_id[]" value="{message.id}"></dd></dl></li>'
        for message in messages[start : start + size]
    )
    pager = _pager("./ucp.php?i=pm&amp;folder=inbox", start, size, len(messages))
    release = '<a href="./ucp.php?i=ucp_pm&amp;mode=view&amp;folder=0&amp;release=1">Release</a>' * on_hold
    content = f"""<form id="viewfolder" method="post" action="./ucp.php?i=pm&amp;action=view_folder">{release}
<ul class="topiclist pmlist">{rows}</ul>{pager}
<select name="mark_option"><option value="mark_important">Mark</option>
<option value="delete_marked">Delete</option>
</select><input type="submit" name="submit_mark" value="Go"></form>"""
    return frame("Inbox", content, viewer)


def confirmation(ids, viewer):
    fields = "".join(
        f'<input type="hidden" name="marked_msg_id[{n}]" value="{key}">' for n, key in enumerate(ids)
    )
    content = f"""<form id="confirm" method="post" action="./ucp.php?i=pm&amp;confirm_key=K">{fields}
<input type="submit" name="confirm" value="Yes"><input type="submit" name="cancel" value="No"></form>"""
    return frame("Confirm", content, viewer)


def message(sent, viewer):
    content = f"""<div id="post-{sent.id}" class="post pm">
<dl class="postprofile"><dt>{_member(sent)}</dt></dl>
<div class="postbody"><h3>{escape(sent.subject)}</h3>
<p class="author"><strong>Sent:</strong> {_date(sent.time)}
<br><strong>From:</strong> {_member(sent)}</p><div class="content">{bbcode(sent.text)}</div></div></div>"""
    return frame("Message", content, viewer)


def login(error="", extra=""):
    content = f"""<form action="./ucp.php?mode=login" method="post" id="login">
{f'<div class="error">{error}</div>' if error else ""}{extra}
<input type="text" name="username"><input type="password" name="password">
<input type="checkbox" name="autologin">
<input type="hidden" name="form_token" value="token">
<input type="submit" name="login" value="Login"></form>"""
    return frame("Login", content, None, "ucp")


def editor(action, hidden, viewer, error=""):
    fields = "".join(
        f'<input type="hidden" name="{name}" value="{escape(value)}">' for name, value in hidden.items()
    )
    content = f"""<form id="postform" method="post" action="{escape(action)}">
{f'<p class="error">{error}</p>' if error else ""}{fields}
<textarea name="username_list"></textarea><input type="submit" name="add_to" value="Add">
<input type="text" name="subject" maxlength="120"><textarea name="message"></textarea>
<input type="checkbox" name="disable_smilies"><input type="checkbox" name="attach_sig" checked>
<input type="submit" name="preview" value="Preview"><input type="submit" name="post" value="Submit"></form>"""
    return frame("Write", content, viewer, "posting")
