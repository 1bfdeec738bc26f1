from desktop.widgets.tables import ListItem, TitleList


def test_a_long_title_gets_the_lines_that_it_needs(qtbot, themed):
    titles = TitleList[str]("Boards", lambda title: ListItem(title, "No winner yet"))
    qtbot.addWidget(titles)
    titles.resize(160, 400)
    titles.show()
    titles.show_records(["Kettles", "Chat models for an office assistant, by three judges"])
    qtbot.waitUntil(lambda: titles.rowHeight(1) > titles.rowHeight(0))
    titles.resize(900, 400)
    qtbot.waitUntil(lambda: titles.rowHeight(1) == titles.rowHeight(0))
