"""Take the game on the page away, and bring it back."""

from playwright.sync_api import expect
from support.browser import (
    _STORE,
    choose_entry,
    drag,
    drop_file,
    press,
    saved_game,
    saved_question,
    saved_table,
    settle,
)


def on_show(page):
    """All that a reload, a link and a file must give back."""
    settle(page)
    return {
        "table": saved_table(page),
        "game": saved_game(page),
        "question": saved_question(page),
        "verdict": page.locator("#verdict").text_content(),
    }


def reload(page):
    settle(page)
    page.reload()
    settle(page)


def share(page, way):
    settle(page)
    press(page, "Menu", "Share")
    choose_entry(page, way)


def shared_file(page, way):
    """The file that an entry under Share gives, as its name and its bytes."""
    with page.expect_download() as saving:
        share(page, way)
    return saving.value.suggested_filename, saving.value.path().read_bytes()


def link_of(page):
    share(page, "Link")
    link = page.get_by_role("textbox", name="Link").input_value()
    press(page, "Close")
    return link


def follow(page, link):
    """Open a link in a page that is already there."""
    state = page.evaluate_handle(f"import({_STORE}).then(({{ state }}) => state)")
    file = state.get_property("file")
    page.goto(link)
    page.wait_for_function("([state, file]) => state.file !== file", arg=[state, file])


def reopen(page, name, content):
    drop_file(page, name, content)
    expect(page.locator("#notice")).to_contain_text(f"Opened {name}")


def place(page, start, end):
    """Move a piece by hand."""
    switch = page.get_by_role("button", name="Placing by hand")
    if switch.get_attribute("aria-pressed") != "true":
        press(page, "Placing by hand")
    drag(page, start, end)
    settle(page)


def picture_width(page):
    """The picture under the table is so many pixels wide."""
    return page.get_by_role("img", name="The picture under the table").evaluate(
        "async (node) => (await createImageBitmap(await node.decode().then(() => node))).width"
    )
