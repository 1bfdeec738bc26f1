from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column, ListItem, TitleList


def test_a_long_title_gets_the_lines_that_it_needs(qtbot, themed):
    titles = TitleList[str]("Boards", lambda title: ListItem(title, "No winner yet"))
    qtbot.addWidget(titles)
    titles.resize(160, 400)
    titles.show()
    titles.show_records(["Kettles", "Chat models for an office assistant, by three judges"])
    qtbot.waitUntil(lambda: titles.rowHeight(1) > titles.rowHeight(0))
    titles.resize(900, 400)
    qtbot.waitUntil(lambda: titles.rowHeight(1) == titles.rowHeight(0))


def test_a_narrow_table_keeps_room_for_its_sentences_and_hides_an_empty_column(qtbot, themed):
    columns = [
        Column("Product", str),
        Column("Score", str, 20),
        Column("Note", lambda name: name[5:], 20, optional=True),
    ]
    table = Sentences("Products", columns)
    qtbot.addWidget(table)
    table.resize(500, 200)
    table.show()
    table.show_records(["Aster"])
    assert table.isColumnHidden(2)
    table.show_records(["Birchline"])
    assert not table.isColumnHidden(2)
    qtbot.waitUntil(lambda: table.columnWidth(0) > 100)
    assert sum(map(table.columnWidth, range(3))) <= 500
