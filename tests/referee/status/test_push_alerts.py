"""Each address for notifications is told once, whatever befalls the others."""

import pytest

from pbp.errors import PbpError
from tests.fake_forum import Answer, LoopbackServer


@pytest.mark.parametrize("fault", ["failing", "malformed"])
def test_one_bad_address_neither_repeats_nor_silences_the_other(new_club, fault):
    with LoopbackServer(lambda _: Answer("{}")) as phone, LoopbackServer(lambda _: Answer("{}")) as spare:
        good, bad = (one.url.replace("http", "form") for one in (phone, spare))
        spare.fail("500", times=None)
        club = new_club(notify=[bad if fault == "failing" else "no address", good])
        for _ in range(3):
            with pytest.raises(PbpError, match="could not be sent"):
                club.run()
        if fault == "failing":
            spare.mend()
            club.run()
            club.run()
            assert [request.status for request in spare.log].count(200) == 1
    assert [request.form["message"] for request in phone.log] == ["A draft is ready to post."]
