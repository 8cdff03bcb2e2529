"""What every question's command does: put the question, then draw and print the answer."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tablejudge.cli.destinations import check_data, check_picture, refuse_to_replace
from tablejudge.cli.inputs import open_named_table, read_option_flags
from tablejudge.cli.output import say, say_json, write_picture
from tablejudge.errors import BadInput

if TYPE_CHECKING:
    from tablejudge.rulings.answer import Answer
    from tablejudge.table.table import Table


@dataclass
class Asker:
    """A question as it was typed, with the flags that every question takes."""

    table_name: str
    options: list[str] | None
    as_json: bool
    picture: Path | None
    #: As `tablejudge.ask` takes it.
    question: dict[str, object] = field(default_factory=dict)

    def table(self, output: Path | None = None) -> "Table":
        """Open the table, unless the picture or `output` could not be written afterwards."""
        check_picture(self.picture)
        check_data(output)
        table = open_named_table(self.table_name)
        refuse_to_replace([self.picture, output])
        return table.with_options(read_option_flags(self.options))

    def put(self, table: "Table", **more: object) -> "Answer":
        from tablejudge.questions.asking import ask

        try:
            return ask(table, self.question | more)
        except BadInput as error:
            raise BadInput(error.code, f"{self.table_name}: {error}") from None

    def show(self, answer: "Answer") -> None:
        if self.picture:
            write_picture(answer, self.picture)
        if self.as_json:
            say_json(answer.to_dict())
            return
        for line in answer.sentences():
            say(line)

    def ask(self, **more: object) -> None:
        self.show(self.put(self.table(), **more))
