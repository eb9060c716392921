"""What the page asks of the phone itself: to stay awake, and a place on the home screen."""

import io
import json
from urllib.parse import urljoin
from urllib.request import urlopen

from PIL import Image

from tests.browsing import CLOCK, SHORT, win

OVER_PLAIN_HTTP = "delete Navigator.prototype.wakeLock;"
# A browser without a screen refuses the lock.
WITH_A_LOCK = """
probe.locks = 0;
WakeLock.prototype.request = async () => (probe.locks++, { release: async () => probe.locks-- });
"""


def test_over_plain_http_a_clip_plays_with_no_touch_for_as_long_as_the_game_lasts(serve, phone_at):
    table = serve(SHORT)
    page = phone_at(table, script=OVER_PLAIN_HTTP).page
    page.wait_for_function("() => awake.currentTime > 0")
    # What the three browser engines ask of a video before it keeps the screen on.
    assert page.locator("#awake").bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 664}
    assert page.evaluate("[awake.webkitAudioDecodedByteCount > 0, awake.loop]") == [True, False]
    page.evaluate("awake.currentTime = awake.duration * 0.6")
    page.wait_for_function("() => awake.currentTime < awake.duration / 2 && !awake.paused")
    win(table)
    page.wait_for_function("() => awake.paused")


def test_a_touch_that_gives_no_click_starts_the_clip_as_on_an_iphone(serve, phone_at):
    refuse = "HTMLMediaElement.prototype.play = () => Promise.reject();"
    page = phone_at(serve(SHORT), script=OVER_PLAIN_HTTP + refuse).page
    page.evaluate("() => { awake.play = async () => (probe.played = true); }")
    page.dispatch_event("#need", "touchend")
    assert page.evaluate("probe.played")


def test_where_the_browser_has_a_wake_lock_one_is_held_until_the_game_is_left_or_ends(
    serve, phone_at
):
    table = serve(SHORT)
    phone = phone_at(table, script=WITH_A_LOCK)
    table.throw(6, 6)
    table.throw(6, 6)
    phone.tap("#need")
    assert phone.page.evaluate("[probe.locks, awake.paused]") == [1, True]
    phone.ring(600)
    phone.page.wait_for_function("() => probe.locks === 0")
    table.throw(6, 6)
    table.throw(6, 6)
    phone.page.wait_for_function("() => probe.locks === 1")
    win(table)
    phone.page.wait_for_function("() => probe.locks === 0")


def test_the_browser_finds_a_manifest_and_an_icon_that_needs_no_cookie(serve, phone_at):
    page = phone_at(serve(CLOCK)).page
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    for_an_iphone = page.get_attribute("[rel=apple-touch-icon]", "href")
    for icon in (manifest["icons"][0]["src"], for_an_iphone):
        with urlopen(urljoin(found["url"], icon)) as response:
            assert Image.open(io.BytesIO(response.read())).size == (512, 512)
