"""One request of each kind. They are the API's examples, and the workers warm up on them."""

from tablejudge.model.validation import Data
from tablejudge.questions.catalogue import QUESTIONS, declaration


def sample_request(name: str) -> Data:
    return {"ask": name, **declaration(name).sample}


def sample_requests() -> dict[str, Data]:
    return {name: sample_request(name) for name in QUESTIONS}
