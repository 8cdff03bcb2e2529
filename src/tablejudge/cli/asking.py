"""What every question's command does: put the question, then draw and print the answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablejudge.cli.destinations import check_data, check_picture, refuse_to_replace
from tablejudge.cli.inputs import open_named_table, read_option_flags
from tablejudge.cli.output import say, say_json, write_picture
from tablejudge.errors import BadInput

if TYPE_CHECKING:
    from tablejudge.rulings.answer import Answer
    from tablejudge.table.table import Table


@dataclass
class Asker:
    """The flags that every question takes."""

    table_name: str
    options: list[str] | None
    as_json: bool
    picture: Path | None
    #: Where the command writes a table or a list of moves.
    output: Path | None = None

    def table(self) -> "Table":
        check_picture(self.picture)
        check_data(self.output)
        table = open_named_table(self.table_name)
        refuse_to_replace([self.picture, self.output])
        return table.with_options(read_option_flags(self.options))

    def put(self, name: str, **fields: object) -> Any:
        from tablejudge.questions.asking import ask

        table = self.table()
        try:
            return ask(table, {"ask": name, **fields})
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

    def ask(self, name: str, **fields: object) -> None:
        self.show(self.put(name, **fields))
