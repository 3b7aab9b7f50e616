"""Skills: folders with a `SKILL.md`, which the model knows by name and loads when it needs one."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.sandbox.secrets import is_secret
from ctor_desktop.system.files import FileError, read_text
from ctor_desktop.system.paths import config_folder, inside, resolve
from ctor_desktop.system.text import with_line_end
from ctor_desktop.tools.tool import CallWithoutEffects, Result, ToolContext, ToolError

SKILL_BYTES = 200_000
DESCRIPTION_CHARACTERS = 300
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
# People write `description: Use when: ...`, which is not YAML, so it is made a block scalar first.
_BARE_DESCRIPTION = re.compile(r"^(description:)[ \t]+(?![\"'|>])", re.MULTILINE)


@dataclass(frozen=True)
class Skill:
    """One skill, as read from its `SKILL.md`."""

    name: str
    description: str
    folder: Path
    body: str

    @property
    def text(self) -> str:
        return f"The skill {self.name}, from {self.folder}:\n\n{self.body}"


class LoadSkill(CallWithoutEffects):
    """Load the instructions of a skill that the system prompt lists."""

    tool_name = "load_skill"

    name: str
    file: str = Field("", description="Instead, another file in its folder")

    async def run(self, context: ToolContext) -> Result:
        policy = context.policy_context
        skills, _ = find_skills(policy)
        if self.name not in skills:
            raise ToolError(f"There is no skill {self.name}. The skills are: {', '.join(skills) or 'none'}.")
        skill = skills[self.name]
        if not self.file:
            return Result(skill.text)
        path = resolve(skill.folder, self.file)
        hidden = hidden_from_search(path, policy) if inside(path, policy.project) else is_secret(path, policy.home)
        if hidden or not inside(path, skill.folder):
            raise ToolError(f"{self.file} is not one of the skill's files. Use read_file.")
        return Result(read_text(path, SKILL_BYTES).text)


def find_skills(policy: PolicyContext) -> tuple[dict[str, Skill], list[str]]:
    """Return the skills by name, and a sentence on each that was left out. The project's win over the person's."""
    own = [config_folder() / "skills", *(policy.home / tool / "skills" for tool in (".agents", ".claude"))]
    projects = [policy.project / tool / "skills" for tool in (".ctor", ".agents", ".claude")]
    skills: dict[str, Skill] = {}
    problems = []
    for root in dict.fromkeys([*projects, *own]):
        for path in sorted(root.glob("*/SKILL.md")):
            real = resolve(root, str(path))
            try:
                if root not in own and (not inside(real, policy.project) or hidden_from_search(real, policy)):
                    raise FileError(
                        tr("{path} leads to {real}, which the agent may not read unasked.", path=path, real=real)
                    )
                skill = _read(real)
                skills.setdefault(skill.name, skill)
            except FileError as error:
                problems.append(tr("A skill was left out. {error}", error=error))
    return skills, problems


def _read(path: Path) -> Skill:
    text = with_line_end(read_text(path, SKILL_BYTES).text, "\n")
    front = _FRONT_MATTER.match(text)
    try:
        fields = yaml.load(_BARE_DESCRIPTION.sub(r"\1 >-\n ", front[1]), yaml.BaseLoader) if front else None
    except (yaml.YAMLError, RecursionError):
        raise FileError(tr("The front matter of {path} is not valid YAML.", path=path)) from None
    description = fields.get("description") if isinstance(fields, dict) else None
    if not (front and fields and isinstance(description, str) and description.strip()):
        raise FileError(
            tr("{path} must start with front matter that has a `description:` between `---` lines.", path=path)
        )
    name = "-".join(str(fields.get("name") or path.parent.name).split())
    return Skill(name, " ".join(description.split())[:DESCRIPTION_CHARACTERS], path.parent, text[front.end() :].strip())
