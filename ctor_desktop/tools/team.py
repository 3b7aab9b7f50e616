"""Tools that start sub-agents and carry their messages."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from ctor_desktop.permissions.effects import ChangesSession, Effect
from ctor_desktop.protocol.events import MailRead
from ctor_desktop.tools.tool import Call, CallWithoutEffects, Result, ToolContext


class StartAgent(CallWithoutEffects):
    """Start a sub-agent that knows only `task`, and get its answer. Several in one reply run at once.
    `explore` only reads. `general` has your rights. A `teammate` needs a name, works in the background,
    and plans until you approve its plan.
    """

    tool_name = "agent"

    task: str = Field(min_length=1)
    kind: Literal["explore", "general", "teammate"]
    name: str = Field("", max_length=40)

    async def run(self, context: ToolContext) -> Result:
        return await context.team.spawn(context.call, self.kind, self.name.strip(), self.task)


class SendMessage(CallWithoutEffects):
    """Send a message to a teammate by name, or to `lead`."""

    tool_name = "send_message"

    to: str
    text: str = Field(min_length=1)

    async def run(self, context: ToolContext) -> Result:
        context.team.send(self.to, self.text)
        return Result("Sent.")


class ReadInbox(CallWithoutEffects):
    """Read the unread messages from other agents."""

    tool_name = "read_inbox"

    mark_read: bool = True

    async def run(self, context: ToolContext) -> Result:
        mail = [f"From {letter.sender}:\n{letter.text}" for letter in context.team.unread()]
        if not mail:
            return Result("No unread messages.")
        return Result("\n\n".join(mail), then=(MailRead(),) if self.mark_read else ())


class ReviewTeammatePlan(Call):
    """Approve the plan that a teammate sent you, or send it back with feedback."""

    tool_name = "review_teammate_plan"

    name: str
    approve: bool
    feedback: str = ""

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [ChangesSession()]

    async def run(self, context: ToolContext) -> Result:
        context.team.review(self.name, self.approve, self.feedback)
        return Result(f"{self.name} is {'carrying out' if self.approve else 'revising'} its plan.")
