"""A small client of the Language Server Protocol, which drives `rules lsp` over standard input and output."""

import json
import queue
import subprocess
import sys
import threading
from itertools import count


class Client:
    def __init__(self, folder, encoding="utf-16"):
        command = [sys.executable, "-m", "interpreter", "lsp"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        self.folder, self.ids, self.texts = folder, count(1), {}
        self.answers, self.notices = queue.Queue(), queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        capabilities = {"general": {"positionEncodings": [encoding]}}
        self.request("initialize", processId=None, rootUri=folder.as_uri(), capabilities=capabilities)
        self.notify("initialized")

    def _read(self):
        while header := self.process.stdout.readline():
            length = int(header.split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(length))
            (self.notices if "method" in message else self.answers).put(message)

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, **params):
        self._send({"method": method, "params": params})

    def request(self, method, **params):
        self._send({"id": next(self.ids), "method": method, "params": params or None})
        answer = self.answers.get(timeout=60)
        assert "error" not in answer, answer
        return answer["result"]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text):
        """Open a file with this text, or change it to that. Nothing is saved. Gives the text's version."""
        document = {"uri": self.uri(name), "version": next(self.ids)}
        if name in self.texts:
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument=document | {"languageId": "yaml", "text": text})
        self.texts[name] = text
        return document["version"]

    def close(self, *names):
        for name in names or list(self.texts):
            del self.texts[name]
            self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def diagnostics(self, name, version=None, until=lambda found: True):
        while True:
            params = self.notices.get(timeout=60)["params"]
            is_current = params.get("uri") == self.uri(name) and version in (None, params.get("version"))
            if is_current and until(params["diagnostics"]):
                return params["diagnostics"]

    def ask(self, method, name, before, **more):
        """With the cursor just after the first place at which the text has `before`."""
        lines = self.texts[name][: self.texts[name].index(before) + len(before)].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        return self.request(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, position=position, **more)

    def stop(self):
        self.request("shutdown")
        self.notify("exit")
        self.process.stdin.close()
        status = self.process.wait(60)
        self.process.stdout.close()
        return status
