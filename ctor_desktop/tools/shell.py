"""Running shell commands, in the foreground or as background jobs."""

import asyncio
from collections.abc import Sequence

from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Effect, Runs
from ctor_desktop.system.processes import Finished, Process, shell_argv
from ctor_desktop.tools.jobs import Background
from ctor_desktop.tools.tool import Call, CallWithoutEffects, Preview, Result, ToolContext, ToolError

USUAL_SECONDS = 120
MAX_SECONDS = 1800
FIRST_OUTPUT_SECONDS = 1  # long enough for a background command to fail at its start


class Shell(Call):
    """Run a shell command in the project's root, with no input. Nothing that it starts outlives it."""

    tool_name = "shell"

    command: str = Field(min_length=1)
    timeout: int = Field(USUAL_SECONDS, ge=1, le=MAX_SECONDS, description="Seconds")
    background: bool = Field(
        False, description="For servers and watchers: returns a job number at once, and later commands reach it"
    )
    unsandboxed: bool = Field(False, description="Ask the person to run it outside the sandbox")

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [Runs(self.command, self.unsandboxed, self.background)]

    async def preview(self, context: ToolContext) -> Preview:
        return Preview(tr("Run a command in the background") if self.background else tr("Run a command"), self.command)

    async def run(self, context: ToolContext) -> Result:
        argv, project = shell_argv(self.command), context.project
        if not self.background:
            return result_of(
                await context.run(Process(argv, project, timeout=self.timeout, on_output=context.show_output))
            )
        job = context.jobs.start(self.command, Process(argv, project), context.run)
        await asyncio.wait([job.task], timeout=FIRST_OUTPUT_SECONDS)
        return _job_result(job)


class JobOutput(CallWithoutEffects):
    """Read a background job's new output, or stop the job."""

    tool_name = "job"

    id: int
    wait: int = Field(0, ge=0, le=MAX_SECONDS, description="Seconds to wait for it to end")
    stop: bool = False

    async def run(self, context: ToolContext) -> Result:
        job = context.jobs.get(self.id)
        if job is None:
            raise ToolError(f"There is no job {self.id}. Jobs end when the app closes.")
        if self.stop:
            await context.jobs.stop(job.id)
        await asyncio.wait([job.task], timeout=self.wait)
        return _job_result(job)


def result_of(finished: Finished) -> Result:
    """Turn a finished command into a result: its output, then remarks on how it ended."""
    if finished.status is None:
        ending = f"Ended at its time limit, after {finished.seconds:.0f} s"
    else:
        ending = f"Exit status {finished.status}" if finished.status or not finished.text.strip() else ""
    dropped = f"{finished.dropped} bytes in the middle are not kept" if finished.dropped else ""
    remarks = [f"[{remark}]" for remark in (dropped, ending, finished.note) if remark]
    output = "\n".join(filter(None, [finished.text.rstrip(), *remarks]))
    return Result(output, "ok" if finished.status == 0 else "failed", withheld=finished.withheld)


def _job_result(job: Background) -> Result:
    links = [f"The person can open its port {port} at {link}" for port, link in job.links.items()]
    output = "\n".join([f"Job {job.id} {job.state}.", *links, job.read()]).rstrip()
    return Result(output, "failed" if job.status else "ok")
