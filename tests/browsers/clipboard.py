"""Reading the clipboard as a user does, which needs no permission and no secure context."""

_ADD_A_BOX = """() => {
    const box = document.body.appendChild(document.createElement("textarea"));
    box.focus({ preventScroll: true });
    return box;
}"""


def pasted(page):
    box = page.evaluate_handle(_ADD_A_BOX)
    page.keyboard.press("ControlOrMeta+v")
    page.wait_for_function("box => box.value", arg=box)
    return box.evaluate("box => (box.remove(), box.value)")
