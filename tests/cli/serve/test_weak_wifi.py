"""A page through lost replies, restarts, sleep, and other people's entries."""

from playwright.sync_api import expect

SLEEP = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def notes(count, text="Filler"):
    return "".join(f'note "{text} {n}"\n' for n in range(count))


def test_a_reply_that_is_lost_is_asked_for_again_and_acts_once(duel, laptop):
    referee, sent = laptop(duel.referee), []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data)
        response = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=response)

    referee.page.route("**/api/do", lose_the_first_reply)
    with referee.page.expect_response("**/api/do") as reply:
        referee("#undo").click()
    assert reply.value.json()["repeated"]
    assert duel.referee.scene()["entries"] == 5


def test_a_tap_that_gets_no_answer_says_so_and_the_next_try_has_its_key(duel, phone):
    sashira, keys = phone(duel["Sashira"]), []
    sashira.page.route("**/api/do", lambda route: keys.append(route.request.post_data_json["key"]))
    sashira.tap("Pass", "Sashira: pass")
    expect(sashira(".aim .notice")).to_contain_text("does not answer")
    with sashira.page.expect_request("**/api/do") as again:
        sashira.tap("Sashira: pass")
    assert {*keys} == {again.value.post_data_json["key"]}


def test_a_page_catches_up_after_a_restart_and_after_sleep(duel, serve, phone, sandlog):
    teldra = phone(duel["Teldra"])
    duel.kill()
    expect(teldra("#offline")).to_be_visible()
    sandlog("do", "attack Sashira Teldra")
    serve(None, port=duel.port)
    expect(teldra.button("Smash")).to_be_visible()
    expect(teldra("#offline")).to_be_hidden()

    teldra.page.evaluate(SLEEP, True)
    sandlog("undo")
    expect(teldra(".owed")).to_have_count(1)
    teldra.page.evaluate(SLEEP, False)
    expect(teldra(".owed")).to_have_count(0)


def test_a_half_filled_form_outlasts_anothers_entries_and_text_stays_text(duel, phone, sandlog):
    sashira = phone(duel["Sashira"])
    sashira.tap("Attack")
    sashira.modify("+2")
    duel.referee.do("throw Teldra 1d6")
    expect(sashira("#turn h2")).to_have_text("Waiting for Teldra")
    duel["Teldra"].answer("3")
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    sandlog("do", f'note "{markup}"')
    expect(sashira("#log li").first).to_contain_text(markup)
    assert sashira("main img, #log b").count() == 0
    expect(sashira.page.get_by_label("How much").first).to_be_focused()
    sashira.tap("Sashira: attack")
    expect(sashira(".owed")).to_have_count(1)
    assert duel.referee.scene()["log"][-1]["line"] == "attack Sashira Teldra mod=+2"


def test_new_entries_neither_collapse_earlier_ones_nor_move_them(duel, phone, laptop, sandlog):
    sandlog("run", "-", "--append", stdin=f"pass Sashira\n{notes(40)}")
    screens = phone(duel["Teldra"]), laptop(duel.referee)
    for screen in screens:
        screen.tap("Show earlier entries")
        screen("#log [data-seq='5']").scroll_into_view_if_needed()
    tops = [screen("#log [data-seq='5']").bounding_box()["y"] for screen in screens]

    sandlog("run", "-", "--append", stdin=f"undo\n{notes(35, 'More')}")
    for screen, top in zip(screens, tops, strict=True):
        expect(screen("#log li")).to_have_count(81)
        expect(screen("#log [data-seq='5']")).to_have_class("undone")
        # An undone entry gains a mark, which may take a line.
        assert abs(screen("#log [data-seq='5']").bounding_box()["y"] - top) < 150
