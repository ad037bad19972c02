"""A student on the hub, speaking the protocol that JupyterLab's page speaks."""

import json
import time
import uuid

import requests
import websocket
from jupyter_server.services.kernels.connection.base import deserialize_binary_message

TIMEOUT_SECONDS = 300


def _has_frame(message):
    return any(b'"layers"' in bytes(buffer) for buffer in message.get("buffers", []))


class Student:
    def __init__(self, hub, name, password):
        self.hub = hub
        self.name = name
        self.password = password
        self.server = f"{hub}/user/{name}"
        self.browser = requests.Session()
        self.browser.trust_env = False
        # The proxy drops idle connections, and unlike a browser, requests would not try again.
        self.browser.headers["Connection"] = "close"

    def log_in(self):
        """Whether the hub accepts the password."""
        self.browser.get(f"{self.hub}/hub/login", timeout=TIMEOUT_SECONDS)
        form = {"username": self.name, "password": self.password}
        form["_xsrf"] = self.browser.cookies.get("_xsrf", path="/hub/")
        answer = self.browser.post(
            f"{self.hub}/hub/login", form, allow_redirects=False, timeout=TIMEOUT_SECONDS
        )
        return answer.status_code == 302

    def start_server(self):
        self.browser.get(f"{self.hub}/hub/spawn", timeout=TIMEOUT_SECONDS)
        for _ in range(TIMEOUT_SECONDS):
            page = self.browser.get(f"{self.server}/lab", timeout=TIMEOUT_SECONDS)
            if page.ok and page.url.startswith(self.server):
                return
            time.sleep(1)
        raise TimeoutError(f"the server of {self.name} did not start")

    def api(self, method, path, /, **body):
        token = self.browser.cookies.get("_xsrf", path=f"/user/{self.name}/")
        answer = self.browser.request(
            method,
            f"{self.server}/api/{path}",
            json=body or None,
            headers={"X-XSRFToken": token},
            timeout=TIMEOUT_SECONDS,
        )
        answer.raise_for_status()
        return answer.json() if answer.content else None

    def run(self, lesson):
        """Run All in a new kernel, and remember the lesson's first slider."""
        path = f"regcore-lessons/{lesson}"
        self.slider = None
        self.position = 0
        self.session = self.api(
            "POST", "sessions", path=path, type="notebook", kernel={"name": "python3"}
        )
        address = f"{self.server}/api/kernels/{self.session['kernel']['id']}/channels"
        cookies = requests.cookies.get_cookie_header(
            self.browser.cookies, requests.Request("GET", address)
        )
        self.socket = websocket.create_connection(
            address.replace("http", "ws", 1),
            cookie=cookies,
            timeout=TIMEOUT_SECONDS,
            skip_utf8_validation=True,
        )
        for cell in self.api("GET", f"contents/{path}")["content"]["cells"]:
            if cell["cell_type"] == "code":
                for message in self.execute(cell["source"]):
                    state = message["content"].get("data", {}).get("state", {})
                    if state.get("_model_name") == "SelectionSliderModel" and not self.slider:
                        self.slider = message["content"]["comm_id"]

    def close_lesson(self):
        self.socket.close()
        self.api("DELETE", f"sessions/{self.session['id']}")

    def execute(self, code):
        return self._ask("execute_request", {"code": code, "silent": False})

    def printed(self, code):
        return "".join(message["content"].get("text", "") for message in self.execute(code)).strip()

    def move_slider(self):
        """The seconds until the new frame has arrived, and the bytes that came."""
        self.position = self.position % 100 + 1
        update = {"method": "update", "state": {"index": self.position}, "buffer_paths": []}
        start = time.perf_counter()
        answers = self._ask("comm_msg", {"comm_id": self.slider, "data": update})
        elapsed = time.perf_counter() - start
        assert any(_has_frame(message) for message in answers)
        return elapsed, sum(message["bytes"] for message in answers)

    def _ask(self, kind, content):
        """Send one message, and collect what the kernel publishes until it is idle again."""
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": self.name,
            "version": "5.3",
        }
        request = {
            "header": header,
            "content": content,
            "channel": "shell",
            "parent_header": {},
            "metadata": {},
        }
        self.socket.send(json.dumps(request))
        answers = []
        while not answers or answers[-1]["content"].get("execution_state") != "idle":
            opcode, raw = self.socket.recv_data()
            binary = opcode == websocket.ABNF.OPCODE_BINARY
            message = deserialize_binary_message(raw) if binary else json.loads(raw)
            if message["parent_header"].get("msg_id") == header["msg_id"]:
                assert message["header"]["msg_type"] != "error", message["content"]
                answers.append({**message, "bytes": len(raw)})
        return answers
