"""The page at /docs."""

import json

from playwright.sync_api import expect

from web.fingers import press


def opened(page, title):
    request = page.locator("details.card", has=page.get_by_text(title, exact=True))
    request.locator("summary").first.click()
    return request


def send(page, request):
    with page.expect_response("**/api/*") as reply:
        press(page, request.get_by_role("button", name="Send"))
    expect(request.get_by_role("status")).to_contain_text("200, in")
    return reply.value.json()


def test_an_answer_keeps_the_servers_digits_and_text(page):
    page.goto("/docs")
    request = opened(page, "POST /api/fill")
    echoed = {"count": 2**64 + 1, "text": 'ä "a", [b]: {c} \\', "empty": [[], {}], "whole": 1.0}
    request.get_by_role("textbox").fill(json.dumps({"shape": "2x1", "count": True, "id": echoed}))
    answer = send(page, request)
    assert answer["id"] == echoed
    assert request.locator(".answer").text_content() == json.dumps(answer, indent=1, ensure_ascii=False)


def test_each_card_has_its_own_title_request_and_answer(page):
    page.goto("/docs")
    one, many = (opened(page, f"POST /api/score · domino · {field}") for field in ("hand", "hands"))
    titles = page.locator("details.card > summary > code").all_text_contents()
    assert len(set(titles)) == len(titles)
    example = many.get_by_role("textbox").input_value()
    one.get_by_role("textbox").fill('{"hand": "1|1 1|2"}')
    assert send(page, one)["score"] == 4
    expect(many.get_by_role("textbox")).to_have_value(example)
    expect(many.locator(".answer")).to_have_count(0)
