"""A scorer that asks an OpenAI-compatible chat server, such as vLLM, llama.cpp or Ollama.

    export CHAT_URL=http://localhost:8000/v1 CHAT_MODEL=NAME    # and CHAT_API_KEY, if it needs one
    stancetree explain CLAIM ARTICLE --scorer examples.chat_scorer:ChatScorer

The claim, and every unit that survives pruning, are sent to that server.
"""

import json
import os
import re
import time
from collections.abc import Sequence
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from stancetree import InputError

INSTRUCTION = (
    "You are given a claim and a passage, as JSON. Is the passage for the claim, against it, or "
    "neither? Answer with one word: FOR, AGAINST or NEITHER."
)
SCORES = {"for": 0.9, "against": 0.1, "neither": 0.5}
TIMEOUT_SECONDS = 120
WAITS, LONGEST_WAIT = (1, 2, 4, 8, 16, 32), 60  # seconds between tries, while the server is busy


class ChatScorer:
    def __init__(
        self, url: str | None = None, model: str | None = None, api_key: str | None = None
    ) -> None:
        self.url = (url or os.environ.get("CHAT_URL", "")).rstrip("/")
        self.name = model or os.environ.get("CHAT_MODEL", "")
        self._api_key = api_key or os.environ.get("CHAT_API_KEY")
        self._sampling = {"temperature": 0}
        if not (self.url.startswith(("http://", "https://")) and self.name):
            raise InputError("Set CHAT_URL to the server's /v1 address, and CHAT_MODEL to a name.")

    def score(self, claim: str, units: Sequence[str]) -> list[float]:
        return [self._score(claim, unit) for unit in units]

    def _score(self, claim: str, unit: str) -> float:
        answer = self._ask(json.dumps({"claim": claim, "passage": unit}))
        answer = answer.rpartition("</think>")[2]  # some models think aloud first
        word = re.fullmatch(r"\W*(for|against|neither)\W*", answer.lower())
        if word is None:
            raise ValueError(f"expected FOR, AGAINST or NEITHER, got {answer[:80]!r}")
        return SCORES[word[1]]

    def _ask(self, question: str) -> str:
        waits = iter(WAITS)
        while True:
            try:
                return self._post(question)
            except HTTPError as error:
                with error:
                    reason = self._reason(error)
                if error.code in (400, 422) and "temperature" in reason.lower() and self._sampling:
                    self._sampling = {}  # reasoning models accept only their default
                elif error.code in (429, 503) and (wait := next(waits, None)):
                    asked = error.headers.get("Retry-After", "")
                    time.sleep(min(int(asked) if asked.isdecimal() else wait, LONGEST_WAIT))
                else:
                    raise OSError(f"the server answered HTTP {error.code}: {reason}") from error

    def _reason(self, error: HTTPError) -> str:
        """Servers shape their errors differently, so the body is quoted as it is, less the key."""
        body = " ".join(error.read(10_000).decode(errors="replace").split())
        return (body.replace(self._api_key, "[key]") if self._api_key else body)[
            :400
        ] or error.reason

    def _post(self, question: str) -> str:
        body = {
            "model": self.name,
            **self._sampling,
            "messages": [
                {"role": "system", "content": INSTRUCTION},
                {"role": "user", "content": question},
            ],
        }
        request = Request(
            f"{self.url}/chat/completions",
            json.dumps(body).encode(),
            {"Content-Type": "application/json"},
        )
        if self._api_key:
            # A plain header would follow a redirect to another host.
            request.add_unredirected_header("Authorization", f"Bearer {self._api_key}")
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            return json.load(response)["choices"][0]["message"]["content"] or ""
