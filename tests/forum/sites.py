"""Small pages in each engine's markup. Every post is by Анна (user 7), at 21:00 UTC on 13 January 2027."""
# ruff: noqa: E501

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from pbp.forum.pages.page import ReadingHints, read_page

POSTED = datetime(2027, 1, 13, 21, 0, tzinfo=UTC)
EDITED = datetime(2027, 1, 13, 21, 30, tzinfo=UTC)
HINTS = ReadingHints(zone=ZoneInfo("UTC"))
HOST = "https://forum.example/"


@dataclass(frozen=True)
class Site:
    engine: str
    post: str
    edit: str
    quote: str
    pager: str
    """As on page 2 of 3."""
    pages: tuple[str, str, str]

    def html(self, *bodies, edited=False):
        posts = (
            self.post.format(id=number, body=body, edit=self.edit.format(id=number) if edited else "")
            for number, body in enumerate(bodies, 11)
        )
        pager = self.pager.format(*(f"/{page}".replace("&", "&amp;") for page in self.pages))
        return f"<!DOCTYPE html><html><head><title>Игра</title></head><body>{pager}{''.join(posts)}</body></html>"

    def read(self, html, hints=HINTS):
        return read_page(html.encode(), HOST + self.pages[1], hints)


_PHPBB_PAGES = ("viewtopic.php?t=5", "viewtopic.php?t=5&start=10", "viewtopic.php?t=5&start=20")
_PHPBB_USER = '<a href="./memberlist.php?mode=viewprofile&amp;u=7"'
_MYBB_PAGES = ("showthread.php?tid=5", "showthread.php?tid=5&page=2", "showthread.php?tid=5&page=3")
_MYBB_PAGER = (
    '<div id="breadcrumb_multipage_popup"><a class="pagination_next" href="board.html">Next</a></div>'
    '<a class="pagination_previous" href="{0}">Previous</a><a class="pagination_next" href="{2}">Next</a>'
)
_MYBB_USER = (
    '<strong><span class="largetext"><a href="member.php?action=profile&amp;uid=7">Анна</a></span></strong>'
)
_XF_PAGES = ("threads/game.5/", "threads/game.5/page-2", "threads/game.5/page-3")
_VB_PAGES = ("showthread.php?t=5", "showthread.php?t=5&page=2", "showthread.php?t=5&page=3")
_SMF_PAGES = ("index.php?topic=5.0", "index.php?topic=5.15", "index.php?topic=5.30")
_SMF_USER = '<div class="poster"><h4><a href="index.php?action=profile;u=7">Анна</a></h4></div>'
_PUN_PAGES = ("viewtopic.php?id=5", "viewtopic.php?id=5&p=2", "viewtopic.php?id=5&p=3")
_PUN_PAGER = '<p class="pagelink paging"><a href="{0}">1</a> <strong>2</strong> <a href="{2}">3</a></p>'
_IPS_PAGES = ("topic/5-game/", "topic/5-game/page/2/", "topic/5-game/page/3/")
_IPS_EDIT = '<span data-excludequote>Edited <time datetime="2027-01-13T21:30:00Z">then</time></span>'
_IPS_QUOTE = '<blockquote class="ipsQuote"><div class="ipsQuote_citation">Bob said:</div>{}</blockquote>'
_LINKS = '<link rel="prev" href="{0}"><link rel="next" href="{2}">'

SITES = {
    "phpBB 3.3": Site(
        "phpbb",
        f'<div id="p{{id}}" class="post bg1"><div class="postbody"><div id="post_content{{id}}"><p class="author">'
        f'by <strong>{_PHPBB_USER} class="username">Анна</a></strong> » '
        '<time datetime="2027-01-13T21:00:00+00:00">then</time></p><div class="content">{body}</div>{edit}'
        '<div class="notice"><br><br>Last bumped by Анна on Wed Jan 13, 2027 11:00 pm.</div>'
        '<div id="list_thanks{id}"><div class="notice"><dl><dt>Thanks: Bob</dt></dl></div></div>'
        '<div class="signature">motto</div></div></div></div>',
        '<div class="notice">Last edited by Анна on Wed Jan 13, 2027 9:30 pm, edited 1 time in total.</div>',
        "<blockquote><div><cite>Bob wrote:</cite>{}</div></blockquote>",
        '<div class="pagination"><a rel="prev" href="{0}&amp;sid=a:1f">Previous</a>'
        '<a rel="next" href="{2}&amp;sid=1f#top">Next</a></div>',
        _PHPBB_PAGES,
    ),
    "phpBB 3.0": Site(
        "phpbb",
        f'<div id="p{{id}}" class="post"><div class="postbody"><p class="author"><strong>{_PHPBB_USER}>Анна</a>'
        '</strong> » 13 янв 2027, 21:00</p><div class="content">{body}</div>{edit}</div></div>',
        '<div class="notice">Последний раз редактировалось Анна 13 янв 2027, 21:30, всего 1 раз.</div>',
        '<blockquote class="uncited"><div>{}</div></blockquote>',
        '<div class="pagination"><span><a href="{0}">1</a>, <strong>2</strong>, <a href="{2}">3</a></span></div>',
        _PHPBB_PAGES,
    ),
    "phpBB subsilver2": Site(
        "phpbb",
        '<table class="tablebg"><tr><td><a name="p{id}"></a><b class="postauthor">Анна</b></td><td><table><tr>'
        '<td class="gensmall"><div><b>Subject:</b> <a href="#p{id}">Due 01.02.2027 10:00</a></div>'
        "<div><b>Posted:</b> Wed Jan 13, 2027 9:00 pm</div></td></tr></table></td></tr><tr><td></td><td><table><tr>"
        '<td><div class="postbody">{body}</div><div class="postbody"><br>_____<br>motto</div>{edit}</td></tr>'
        f'</table></td></tr><tr><td><div class="gensmall">{_PHPBB_USER}><img></a></div></td></tr></table>',
        '<table class="tablebg"><tr><td class="row3"><span class="gensmall">Last edited by Анна on '
        'Wed Jan 13, 2027 9:30 pm</span></td></tr><tr><td class="row2">typo</td></tr></table>',
        '<div class="quotetitle">Bob wrote:</div><div class="quotecontent">{}</div>',
        '<table><tr><td class="gensmall"><b><a href="{0}">1</a><strong>2</strong><a href="{2}">3</a></b></td></tr></table>',
        _PHPBB_PAGES,
    ),
    "MyBB 1.8": Site(
        "mybb",
        f'<div class="post" id="post_{{id}}"><div class="author_information">{_MYBB_USER}</div>'
        '<span class="post_date"><span title="01-13-2027">Yesterday</span>, 09:00 PM <span id="edited_by_{id}">'
        '{edit}</span></span><div class="post_body" id="pid_{id}">{body}</div><div class="signature">motto</div></div>',
        '<span class="edited_post">(Last modified: <span title="01-13-2027, 09:30 PM">1 hour ago</span>)</span>',
        '<blockquote class="mycode_quote"><cite>Bob Wrote:</cite>{}</blockquote>',
        _MYBB_PAGER,
        _MYBB_PAGES,
    ),
    "MyBB 1.6": Site(
        "mybb",
        f'<table id="post_{{id}}"><tr><td>{_MYBB_USER}</td><td><div id="pid_{{id}}">{{body}}</div><hr>motto'
        '<div id="post_meta_{id}"><div id="edited_by_{id}">{edit}</div></div></td></tr>'
        '<tr><td><span class="smalltext">13.01.2027 21:00</span></td></tr></table>',
        "(Dieser Beitrag wurde zuletzt bearbeitet: 13.01.2027 21:30)",
        "<blockquote>{}</blockquote>",
        _MYBB_PAGER,
        _MYBB_PAGES,
    ),
    "XenForo 2": Site(
        "xenforo2",
        '<article class="message" data-author="Анна" data-content="post-{id}"><h4 class="message-name">'
        '<a data-user-id="7">Анна</a></h4><header class="message-attribution"><time data-time="10:00 PM" '
        'datetime="2027-01-13T22:00:00+0100">then</time></header><article class="message-body">'
        '<div class="bbWrapper">{body}</div></article>{edit}<aside class="message-signature">'
        '<div class="bbWrapper">motto</div></aside></article>',
        '<div class="message-lastEdit">Last edited: <time data-timestamp="1799875800">then</time></div>',
        '<div class="bbCodeBlock bbCodeBlock--quote"><div class="bbCodeBlock-title">Bob said:</div>{}</div>',
        _LINKS,
        _XF_PAGES,
    ),
    "XenForo 1": Site(
        "xenforo1",
        '<li id="post-{id}" class="message" data-author="Анна"><div class="messageUserInfo">'
        '<a class="username" href="members/anna.7/">Анна</a></div><blockquote class="messageText">{body}</blockquote>'
        '{edit}<div class="signature">motto</div><div class="messageMeta">'
        '<span class="DateTime" title="Jan 13, 2027 at 9:00 PM">Jan 13, 2027</span></div></li>',
        '<div class="editDate">Last edited: <abbr class="DateTime" data-time="1799875800">then</abbr></div>',
        '<div class="bbCodeBlock bbCodeQuote"><div class="type">Bob said:</div><blockquote>{}</blockquote></div>',
        '<base href="/"><div class="PageNav" data-page="2"><a href="threads/game.5/">1</a>'
        '<a href="threads/game.5/page-3">3</a></div>',
        _XF_PAGES,
    ),
    "vBulletin 3": Site(
        "vbulletin3",
        '<table id="post{id}"><tr><td class="thead"><a name="post{id}"></a> 01-13-2027, 09:00 PM</td></tr><tr><td>'
        '<a class="bigusername" href="member.php?u=7">Анна</a></td><td><div id="post_message_{id}">{body}</div>'
        "<div>______<br>motto</div>{edit}</td></tr></table>",
        '<div class="smallfont"><hr><em>Last edited by Анна; 01-13-2027 at <span class="time">09:30 PM</span></em></div>',
        '<div style="margin:20px; margin-top:5px"><div class="smallfont">Quote:</div>'
        '<table><tr><td class="alt2">{}</td></tr></table></div>',
        '<div class="pagenav"><table><tr><td><a href="{0}&amp;s=">1</a></td><td class="alt2"><strong>2</strong></td>'
        '<td><a href="{2}">3</a></td></tr></table></div>',
        _VB_PAGES,
    ),
    "vBulletin 4": Site(
        "vbulletin4",
        '<li class="postbitlegacy" id="post_{id}"><span class="postdate">13th January 2027,&nbsp;'
        '<span class="time">21:00</span></span><a class="username" href="member.php?7-Anna">Анна</a>'
        '<div id="post_message_{id}"><blockquote class="postcontent">{body}</blockquote></div>{edit}'
        '<blockquote class="signature">motto</blockquote></li>',
        '<blockquote class="postcontent lastedited">Last edited by Анна; 13th January 2027 at 21:30.</blockquote>',
        '<div class="bbcode_container"><div class="bbcode_quote">{}</div></div>',
        '<form class="pagination"><a rel="prev" href="{0}">&lt;</a><a rel="next" href="{2}">&gt;</a></form>',
        _VB_PAGES,
    ),
    "SMF 2.0": Site(
        "smf",
        f'<div class="post_wrapper">{_SMF_USER}<div class="keyinfo"><div class="smalltext">« <strong>Ответ #1 :'
        '</strong> 13 Января 2027, 21:00:00 »</div></div><div class="post"><div class="inner" id="msg_{id}">{body}'
        '</div></div><div id="modified_{id}">{edit}</div><div class="signature" id="msg_{id}_signature">motto</div></div>',
        "« <em>Последнее редактирование: 13 Января 2027, 21:30:00 от Анна</em> »",
        '<div class="quoteheader">Quote from: Bob</div><blockquote>{}</blockquote><div class="quotefooter"></div>',
        '<link rel="next" href="/index.php?topic=5.0;prev_next=next"><div><a class="navPages" href="{0}">1</a> '
        '[<strong>2</strong>] <a class="navPages" href="{2};PHPSESSID=1f">3</a></div>',
        _SMF_PAGES,
    ),
    "SMF 2.1": Site(
        "smf",
        f'<div id="msg{{id}}">{_SMF_USER}<div class="postinfo"><a class="smalltext" title="Reply #1 - 2 3">'
        'Jan 13, 2027, 09:00 PM</a><span class="smalltext modified">{edit}</span></div>'
        '<div class="post"><div class="inner" id="msg_{id}">{body}</div></div></div>',
        "Last Edit: Jan 13, 2027, 09:30 PM by Анна",
        "<blockquote><cite>Quote from: Bob</cite>{}</blockquote>",
        _LINKS,
        _SMF_PAGES,
    ),
    "Invision 4": Site(
        "invision",
        '<article id="elComment_{id}"><aside><h3 class="cAuthorPane_author"><a href="/profile/7-anna/">Анна</a></h3>'
        '</aside><div class="ipsComment_meta"><time datetime="2027-01-13T21:00:00Z">then</time></div>'
        '<div class="cPost_contentWrap"><div class="ipsType_richText">{body}{edit}</div></div></article>',
        _IPS_EDIT,
        _IPS_QUOTE,
        _LINKS,
        _IPS_PAGES,
    ),
    "Invision 5": Site(
        "invision",
        '<article id="elComment_{id}" class="ipsEntry"><h3 class="ipsEntry__username"><a href="/profile/7-anna/">Анна'
        '</a><span>Members</span></h3><span class="ipsEntry__date"><time datetime="2027-01-13T21:00:00Z">then</time>'
        '</span><div data-role="commentContent">{body}{edit}</div></article>',
        _IPS_EDIT,
        _IPS_QUOTE,
        _LINKS,
        _IPS_PAGES,
    ),
    "FluxBB": Site(
        "fluxbb",
        '<div id="p{id}" class="blockpost"><h2><a href="#p{id}">2027-01-13 21:00:00</a></h2><div class="postleft"><dl>'
        '<dt><a href="profile.php?id=7">Анна</a></dt></dl></div><div class="postmsg">{body}{edit}</div>'
        '<div class="postsignature postmsg">motto</div></div>',
        '<p class="postedit"><em>Last edited by Анна (2027-01-13 21:30:00)</em></p>',
        '<div class="quotebox"><cite>Bob wrote:</cite><blockquote>{}</blockquote></div>',
        _PUN_PAGER,
        _PUN_PAGES,
    ),
    "PunBB 1.4": Site(
        "fluxbb",
        '<div class="post"><div id="p{id}" class="posthead"><span class="post-byline"><span>Reply by </span>'
        '<a href="profile.php?id=7">Анна</a></span><span class="post-link">2027-01-13 21:00:00</span>{edit}</div>'
        '<div class="postbody"><div class="entry-content">{body}<div class="sig-content">motto</div></div></div></div>',
        '<span class="post-edit">(edited by Анна 2027-01-13 21:30:00)</span>',
        '<div class="quotebox"><cite>Bob wrote:</cite><blockquote>{}</blockquote></div>',
        _PUN_PAGER,
        _PUN_PAGES,
    ),
    "mybb.ru": Site(
        "mybbru",
        '<div id="p{id}" class="post" data-posted="1799874000" data-user-id="7"><ul><li class="pa-author">'
        '<span class="acchide">Автор:&nbsp;</span>Анна</li></ul><div class="post-content">{body}{edit}'
        '<dl class="post-sig"><dd>motto</dd></dl></div></div>',
        '<p class="lastedit">Отредактировано Анна (2027-01-13 21:30:00)</p>',
        '<div class="quote-box answer-box"><cite>Bob написал(а):</cite><blockquote>{}</blockquote></div>',
        _PUN_PAGER,
        _PUN_PAGES,
    ),
    "django-machina": Site(
        "machina",
        '<div id="{id}" class="card post"><div class="post-content-wrapper"><p><small>От: '
        '<a href="/member/profile/7/">Анна</a> 13 января 2027 г. 21:00</small></p><div class="post-content">{body}'
        '</div><div class="post-signature">motto</div>{edit}</div><div class="post-sidebar"><div class="username">'
        '<a href="/member/profile/7/">Анна</a></div></div></div>',
        '<div class="edit-info"><small>Last edited on Jan. 13, 2027, 9:30 p.m., edited 1 time in total.</small></div>',
        "<blockquote>{}</blockquote>",
        '<ul class="pagination"><li><a href="{0}">«</a></li><li class="active">2</li><li><a href="{2}">»</a></li></ul>',
        ("topic/game-5/", "topic/game-5/?page=2", "topic/game-5/?page=3"),
    ),
}
PHPBB = SITES["phpBB 3.3"]
