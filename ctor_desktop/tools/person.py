"""Tools that talk to the person."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from ctor_desktop.permissions.effects import ChangesSession, Effect
from ctor_desktop.protocol.events import LEAD, SessionRenamed
from ctor_desktop.protocol.requests import Question, Questions, Replies
from ctor_desktop.tools.tool import Call, CallWithoutEffects, Refused, Result, ToolContext

TITLE_CHARACTERS = 60


# One question of `AskUser`. A docstring here would be sent to the model in the tool's schema.
class QuestionArgument(BaseModel):
    question: str = Field(min_length=1)
    options: list[str] = []
    recommended: str = Field("", description="One of the options")


class AskUser(CallWithoutEffects):
    """Ask the person what the project cannot tell you. They pick an option or write their own answer."""

    tool_name = "ask_user"

    questions: list[QuestionArgument] = Field(min_length=1, max_length=6)

    async def run(self, context: ToolContext) -> Result:
        if context.agent != LEAD:
            raise Refused("Only the lead talks to the person. Put the question in your answer.")
        items = tuple(Question(ask.question, tuple(ask.options), ask.recommended) for ask in self.questions)
        answer = await context.ask(Questions(items))
        assert isinstance(answer, Replies)
        if len(answer.texts) != len(items):  # they wrote a message instead of filling in the form
            return Result("The person wrote: " + "\n".join(answer.texts), voids_rest=True)
        pairs = (f"{item.text}\nAnswer: {text or '(none)'}" for item, text in zip(items, answer.texts, strict=True))
        return Result("\n\n".join(pairs), voids_rest=True)


class RenameSession(Call):
    """Give this session a short title."""

    tool_name = "rename_session"

    title: str = Field(pattern=r"\S")

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [ChangesSession()]

    async def run(self, context: ToolContext) -> Result:
        if context.agent != LEAD:
            raise Refused("Only the lead renames the session.")
        return Result("Renamed.", then=(SessionRenamed(as_title(self.title)),))


def as_title(text: str) -> str:
    """Return a text as one line that is short enough for a session's title."""
    words = " ".join(text[: TITLE_CHARACTERS * 10].split())
    return words if len(words) <= TITLE_CHARACTERS else words[: TITLE_CHARACTERS - 1].rstrip() + "…"
