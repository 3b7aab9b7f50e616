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
from ctor_desktop.tools.repository_files import folders_from_top, vetted
from ctor_desktop.tools.tool import CallWithoutEffects, Result, ToolContext, ToolError

SKILL_BYTES = 200_000
DESCRIPTION_CHARACTERS = 1024  # the format's own limit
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
    only_by_hand: bool  # the person loads it with its command, and the model is not told of it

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
            offered = [name for name, skill in skills.items() if not skill.only_by_hand]
            raise ToolError(f"There is no skill {self.name}. The skills are: {', '.join(offered) or 'none'}.")
        skill = skills[self.name]
        path = resolve(skill.folder, self.file)
        if skill.only_by_hand and (not self.file or path.name.casefold() == "skill.md"):
            raise ToolError(f"Only the person can load this skill, by typing /{skill.name}.")
        if not self.file:
            return Result(skill.text)
        in_repository = inside(path, folders_from_top(policy)[0])
        hidden = hidden_from_search(path, policy) if in_repository else is_secret(path, policy.home)
        if hidden or not inside(path, skill.folder):
            raise ToolError(f"{self.file} is not one of the skill's files. Use read_file.")
        return Result(read_text(path, SKILL_BYTES).text)


def find_skills(policy: PolicyContext) -> tuple[dict[str, Skill], list[str]]:
    """Return the skills by name, and a sentence on each that was left out. The nearest to the project wins."""
    own = [config_folder() / "skills", *(policy.home / tool / "skills" for tool in (".agents", ".claude"))]
    folders = reversed(folders_from_top(policy))
    projects = [folder / tool / "skills" for folder in folders for tool in (".ctor", ".agents", ".claude")]
    skills: dict[str, Skill] = {}
    problems = []
    for root in dict.fromkeys([*projects, *own]):
        for path in sorted(root.glob("*/SKILL.md")):
            try:
                skill = _read(resolve(root, str(path)) if root in own else vetted(path, policy))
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
    only_by_hand = str(fields.get("disable-model-invocation")).strip().lower() in ("true", "yes", "on", "1")
    description = " ".join(description.split())[:DESCRIPTION_CHARACTERS]
    return Skill(name, description, path.parent, text[front.end() :].strip(), only_by_hand)
