"""Steps that the journeys through the site share."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("correct horse")
    press(page, "Make the account")
