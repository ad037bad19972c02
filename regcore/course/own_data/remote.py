"""The workbench that a web page drives by messages. site/live/workbench.js is the other end."""

import json
from collections.abc import Callable

from regcore.course.live.remote import Answer, Remote
from regcore.course.own_data.session import Result, Session


class RemoteWorkbench:
    """`tell` sends the page some JSON while it still waits for an answer."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self._session = Session()
        self._session.show = self._show
        self._overview: object = None
        self._result: Result | None = None

    def answer(self, message: str, upload: bytes = b"") -> Answer:
        request = json.loads(message)
        if "workbench" not in request:
            return self._figure.answer(message)
        self._session.attempt(self._session.receive, request["workbench"], upload)
        self._show()
        return Answer("{}", b"", b"")

    def _show(self) -> None:
        session = self._session
        news: dict[str, object] = {"status": session.status}
        if session.overview is not self._overview:
            news["overview"] = self._overview = session.overview
        if session.result is not self._result:
            self._result = session.result
            self._figure = Remote(session.result.explorer)
            news["result"] = [session.result.report, session.result.code]
        self._tell(json.dumps(news))
