import pytest


@pytest.fixture
def shown(qtbot, settle):
    """`shown(View, session)` is that view on screen, with its work done."""

    def show(kind, session):
        view = kind(session)
        qtbot.addWidget(view)
        view.resize(760, 640)
        view.show()
        settle(session)
        view.grab()
        return view

    return show
