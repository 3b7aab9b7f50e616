"""The built-in tools, in the order that every request lists them."""

from functools import cache

from ctor_desktop.runs.drafting import EnterPlanMode
from ctor_desktop.runs.finish import FinishStep
from ctor_desktop.runs.review import ExitPlanMode
from ctor_desktop.tools import edit, git, person, read, search, shell, skills, team, web
from ctor_desktop.tools.tool import Call, Tool

BUILT_IN: tuple[type[Call], ...] = (
    *(read.ReadFile, read.ListDir, search.Glob, search.Grep, edit.WriteFile, edit.EditFile),
    *(shell.Shell, shell.JobOutput, git.GitStatus, git.GitDiff, git.GitLog, web.WebSearch, web.WebFetch),
    *(skills.LoadSkill, person.AskUser, EnterPlanMode, ExitPlanMode, FinishStep),
    *(team.StartAgent, team.SendMessage, team.ReadInbox, team.ReviewTeammatePlan, person.RenameSession),
)


@cache
def built_in_tools() -> tuple[Tool, ...]:
    return tuple(call.tool() for call in BUILT_IN)
