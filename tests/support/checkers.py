"""A checker at the Review screen."""

from ledger.workspace import tasks


def at_the_desk(person, workspace, name="Ada"):
    person.opens(workspace.root, name)
    return person.goes_to("Review")


def product(review):
    return review.card.fields.values["product"].text() if review.desk.item else None


def lit(review):
    view = review.page.view
    return [view.text.cursor(span).selectedText() for span in view.lit]


def work_is_done(person):
    person.settles()
    person.waits_until(lambda: not tasks.outstanding(person.window.context.workspace.database))
