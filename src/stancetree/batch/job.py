"""A batch from start to finish: starting or resuming it, saving answers, and writing them out."""

import hashlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from stancetree.batch.answers import Answer, Engine
from stancetree.batch.ledger import Ledger, ledger_path
from stancetree.batch.outputs import (
    MOST_QUOTATIONS,
    OUTPUT_SUFFIXES,
    FlatLayout,
    LinesOutput,
    Output,
    Record,
    json_line,
)
from stancetree.batch.plan import Pair, Plan
from stancetree.batch.provenance import Provenance
from stancetree.corpus.destination import WAY_OUT, check_destination, has_content
from stancetree.errors import InputError
from stancetree.records.result import SCHEMA, review_notices


@dataclass(frozen=True)
class Settings:
    """All that shapes the output, apart from the table. `options` are the detector's."""

    claims: Sequence[str] = ()
    sample: int | None = None
    sentences: int = 3
    brief: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    min_confidence: float | None = None


@dataclass
class Summary:
    """`seconds` is the time spent on pairs, summed over workers and runs."""

    explained: int = 0
    failed: int = 0
    to_review: int = 0
    seconds: float = 0.0
    first_failure: str | None = None


def check_output(output: Path, inputs: Sequence[Path], sentences: int, *, overwrite: bool) -> None:
    """Refuse all that can be refused before the table is read."""
    may_exist = overwrite or (output.is_file() and ledger_path(output).exists())
    check_destination(output, OUTPUT_SUFFIXES, inputs, may_exist=may_exist)
    if output.suffix.lower() == ".csv" and sentences > MOST_QUOTATIONS:
        raise InputError(
            f"A CSV gives each quotation a column, so --sentences is at most {MOST_QUOTATIONS:,}.",
            "bad_option",
        )


class Job:
    """Decides whether an output's job is finished, can resume, or must start again.

    Attributes:
        summary: Set once the job is finished, in this run or an earlier one.
        saved: How many answers are safe on disk.
        provenance: Keeps out another model's answers, unless told to `keep_answers`.
    """

    def __init__(
        self,
        plan: Plan,
        ledger: Ledger,
        output: Path,
        settings: Settings,
        *,
        overwrite: bool,
        keep_answers: bool = False,
    ) -> None:
        self._plan, self._ledger, self._output, self._settings = plan, ledger, output, settings
        self.provenance = Provenance(ledger, output, may_mix=keep_answers)
        self._identity = {
            "table": plan.fingerprint,
            **asdict(settings),
            "claims": list(settings.claims),
        }
        self._identity |= self._identity.pop("options")
        if self._identity.get("method") == "default":  # the same as leaving it out
            del self._identity["method"]
        self.summary: Summary | None = None
        earlier, finished = ledger.fact("job"), ledger.fact("finished")
        is_same = earlier == self._identity
        self._overwrite = overwrite = overwrite and not (keep_answers and is_same)
        # The same command resumes even if it says --overwrite. Adding that starts again.
        self._resumes = is_same and not finished and (not overwrite or ledger.fact("overwrite"))
        self.saved = ledger.count() if self._resumes else 0
        if self._resumes or overwrite or not self._would_lose_work():
            return
        if not (is_same and finished["digest"] == _digest(output)):
            raise InputError(f"{output} {self._obstacle(earlier)}. {WAY_OUT}", "output_exists")
        self.summary = Summary(**finished["summary"])

    def run(self, engine: Engine) -> Generator[int, None, None]:
        """Answer what is open, yielding each place once it is saved, and then finish the output."""
        if not self._resumes:
            self._output.unlink(missing_ok=True)
            facts = {"job": self._identity, "overwrite": self._overwrite, "voice_columns": True}
            self._ledger.replace(facts)
        summary = Summary()
        questions = self._plan.questions(self._ledger.has)
        with closing(self._open()) as output, closing(engine(questions)) as answers:
            writing = self._write_in_order(output, summary)
            next(writing, None)
            for answer in answers:
                self._save(answer)
                next(writing, None)
                yield answer.place
            digest = output.finish()
        if _digest(self._output) != digest:
            self._write_again(digest)
        summary.seconds = self._ledger.seconds()
        finished = {"digest": digest, "summary": asdict(summary)}
        model = self.provenance.latest or self._ledger.fact("model")
        self._ledger.replace({"job": self._identity, "finished": finished, "model": model})
        self.summary = summary

    def _write_again(self, digest: str) -> None:
        """A sync program swaps a file for a copy, and our later rows then go to the old one."""
        with closing(self._open()) as output:
            next(self._write_in_order(output, Summary()), None)
            output.finish()
        if _digest(self._output) != digest:
            raise InputError(
                f"Another program keeps changing {self._output}. Every answer is saved. Stop that "
                "program, and the same command will write the file again.",
                "output_changed",
            )

    @property
    def _is_parquet(self) -> bool:
        return self._output.suffix.lower() == ".parquet"

    def _would_lose_work(self) -> bool:
        """Deleting an output gives up its job, but an unfinished Parquet job has no output yet."""
        has_answers = self._ledger.count() > 0 and (self._output.exists() or self._is_parquet)
        return has_answers or has_content(self._output)

    def _obstacle(self, earlier: dict[str, Any] | None) -> str:
        if earlier is None:
            return "exists"
        names = dict.fromkeys([*self._identity, *earlier])
        changed = [name for name in names if earlier.get(name) != self._identity.get(name)]
        if not changed:
            return "was changed after its job finished"
        if "table" in changed:
            return "comes from another table, or from other columns of it"
        flags = ", ".join(
            "--claim or --claims" if name == "claims" else f"--{name.replace('_', '-')}"
            for name in changed
        )
        return f"comes from a run with other settings ({flags})"

    def _open(self) -> Output:
        carried, brief = self._plan.carried, self._settings.brief
        if self._is_parquet:
            from stancetree.batch.parquet_output import ParquetOutput

            return ParquetOutput(self._output, carried, brief=brief)
        if self._output.suffix.lower() == ".csv":
            layout = FlatLayout(
                list(carried),
                sentences=self._settings.sentences,
                brief=brief,
                marked=self._settings.min_confidence is not None,
                voices=bool(self._ledger.fact("voice_columns")),  # a job keeps its header
            )
            return LinesOutput(self._output, layout.line, layout.header)
        return LinesOutput(self._output, json_line)

    def _save(self, answer: Answer) -> None:
        self.provenance.admit(answer.outcome)
        if self._settings.brief:
            answer.outcome.pop("units", None)
        self._ledger.save(answer)
        self.saved += 1

    def _write_in_order(self, output: Output, summary: Summary) -> Iterator[None]:
        """Write records in the table's order, pausing at each that has no answer yet."""
        for pair in self._plan.in_order():
            while not (outcome := pair.problem or self._ledger.outcome(pair.place)):
                yield
            record = self._record(pair, outcome)
            output.write(record)
            summary.to_review += bool(record.get("needs_review"))
            if "error" in outcome and not summary.failed:
                summary.first_failure = f"id {pair.head['id']}: {outcome['error']['message']}"
            summary.failed += "error" in outcome
            summary.explained += "error" not in outcome

    def _record(self, pair: Pair, outcome: dict[str, Any]) -> Record:
        text = {} if self._settings.brief else {"text": pair.text}
        record = {"schema": SCHEMA, **pair.head, "claim": pair.claim, **text, **outcome}
        if (least := self._settings.min_confidence) is not None and "error" not in record:
            doubts = review_notices(record["probabilities"][record["stance"]], least)
            record["warnings"] = [*record["warnings"], *map(asdict, doubts)]
            record["needs_review"] = bool(doubts or record.get("needs_review"))
        return record


def _digest(path: Path) -> str | None:
    if not path.exists():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
