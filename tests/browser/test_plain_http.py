"""The explorer as a class meets it on the school's network, where it is no secure context."""

import pytest

from tests.browser.user import PHONE, User

SITE = "http://shutbox.test"  # browsers trust loopback, so its answers come under another name


@pytest.fixture
def user(browser, server):
    def relay(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(SITE, server.url)))

    with browser.new_context(base_url=SITE, viewport=PHONE) as context:
        context.route(f"{SITE}/**", relay)
        yield User(context.new_page())


def test_copy_link_copies_without_the_clipboard_api(user):
    user.visit("/?view=keeper#seat=:Ann&seat=:Bo")
    assert user.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    user.press("Start the game", "Copy link")
    user.sees("#copy-link", "Copied")
    assert user.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    link = user.page.url
    user.page.set_content("<input autofocus>")
    user["input"].press("ControlOrMeta+v")
    assert user["input"].input_value() == link
