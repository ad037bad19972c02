"""The workbench that a web page drives by messages. site/workbench.js is the other end."""

import json
from collections.abc import Callable

from regcore.course.live.remote import Answer, Remote
from regcore.course.own_data.session import News, Result, Session


class RemoteWorkbench:
    """`tell` sends the page some JSON while it still waits for an answer."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self._session = Session()
        self._session.connect(self)

    def answer(self, message: str, upload: bytes = b"") -> Answer:
        request = json.loads(message)
        if "workbench" not in request:
            return self._figure.answer(message)
        self._session.receive(request["workbench"], upload)
        return Answer("{}", b"", b"")

    def tell_panel(self, news: News) -> None:
        self._tell(json.dumps(news))

    def show_result(self, result: Result) -> None:
        self._figure = Remote(result.explorer)
        self._tell(json.dumps({"result": {"report": result.report, "code": result.code}}))
