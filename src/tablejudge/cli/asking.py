"""What every question's command does: put the question, then draw and print the answer."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tablejudge.cli.destinations import check_data, check_picture, refuse_to_replace
from tablejudge.cli.inputs import open_named_table, read_option_flags
from tablejudge.cli.output import say, say_json, write_picture
from tablejudge.errors import BadInput

if TYPE_CHECKING:
    from tablejudge.model.table import Table
    from tablejudge.questions.answers import Answer


@dataclass
class Asker:
    """A question as it was typed, with the flags that every question takes."""

    table_name: str
    options: list[str] | None
    as_json: bool
    picture: Path | None
    #: As `tablejudge.ask` takes it.
    question: dict[str, object] = field(default_factory=dict)
    why: bool = False
    #: What the question needs and was not typed, as `--help` spells it, by field.
    missing: dict[str, str] = field(default_factory=dict)

    def table(self, output: Path | None = None) -> "Table":
        """Open the table, unless the picture or `output` could not be written afterwards."""
        check_picture(self.picture)
        check_data(output)
        table = open_named_table(self.table_name)
        refuse_to_replace([self.picture, output])
        return table.with_options(read_option_flags(self.options))

    def saved(self, table: "Table") -> dict[str, object]:
        """The question saved with the table, if it is of this kind."""
        saved = {str(key).lower(): value for key, value in (table.question or {}).items()}
        return saved if saved.get("ask") == self.question.get("ask") else {}

    def put(self, table: "Table", **more: object) -> "Answer":
        from tablejudge.questions.asking import ask

        question = self.question | more
        if self.missing:
            typed = {key: value for key, value in question.items() if value not in (None, False)}
            question = self.saved(table) | typed
        for key, spelled in self.missing.items():
            if key not in question:
                raise BadInput("bad-question", f"Missing {spelled}. Try --help.")
        try:
            return ask(table, question)
        except BadInput as error:
            raise BadInput(error.code, f"{self.table_name}: {error}") from None

    def show(self, answer: "Answer") -> None:
        if self.picture:
            write_picture(answer, self.picture)
        if self.as_json:
            say_json(answer.to_dict())
            return
        for line in answer.in_full() if self.why else answer.short_form():
            say(line)

    def ask(self, **more: object) -> None:
        self.show(self.put(self.table(), **more))
