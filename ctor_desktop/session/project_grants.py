"""What a session's commands are granted, and what they are told when the sandbox has kept something from them."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path

from ctor_desktop.git.command import Git, GitError
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.grants import grants_in_force, is_held_back
from ctor_desktop.permissions.rules import RuleError, parse_grant, rules_of
from ctor_desktop.protocol.grants import is_grant, split_grant
from ctor_desktop.sandbox import symptoms
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.blanking import Secrets, assignments, secrets_among
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.grants import Bounds, Grants, objection_to, resolve_grants
from ctor_desktop.sandbox.secrets import is_secret_variable
from ctor_desktop.settings import PermissionSettings
from ctor_desktop.store import grants as stored_grants
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.system.counts import read_counts
from ctor_desktop.system.files import FileError, read_text
from ctor_desktop.system.processes import Finished, clean_environment

ENV_FILE_BYTES = 1_000_000
MOST_NAMED = 12
SUMMARY_CHARACTERS = 500_000  # of the end of an output, in which skipped tests are looked for; 20 MB take a second
_CI_SETTINGS = (".github", ".gitlab-ci.yml", ".circleci")  # the variables that they name are for another machine
_WITHHELD = {
    "env_file": "the contents of {}",
    "env": "the variable {}",
    "port": "the person's server on port {}",
    "socket": "the socket {}",
    "folder": "writing in {}",
}


class ProjectGrants:
    """The `Grantor` of a session's sandboxes. `warn` is told once of each grant that cannot be used."""

    def __init__(self, context: Callable[[], PolicyContext], warn: Callable[[str], None]) -> None:
        self.secrets = Secrets()  # of all that has been granted in this session, as a file may still hold it
        self._context = context
        self._warn = warn
        self._problems: list[str] = []
        self._judged_values: set[str] = set()
        self._secret_names: dict[str, str] = {}
        self._mentions: dict[tuple[str, frozenset[str]], list[str]] = {}

    async def current(self) -> Grants:
        """Return the grants that hold now, with the values to blank."""
        context = self._context()
        rules = grants_in_force(context)
        grants, unusable = resolve_grants(rules, bounds_of(context)) if rules else (Grants(), {})
        problems = [tr("The grant {rule} is not used. {why}", rule=rule, why=why) for rule, why in unusable.items()]
        problems += rules_of(context.settings.permissions).left_out
        if new := [problem for problem in problems if problem not in self._problems]:
            self._warn("\n".join(new))
        self._problems = problems
        await self._learn_secrets(grants, context.project)
        return replace(grants, secrets=self.secrets)

    async def explain(self, finished: Finished) -> Finished:
        """Complete a confined command's list of what was withheld, and say so in its note if it failed or skipped."""
        counts = read_counts(finished.text[-SUMMARY_CHARACTERS:]) if finished.status == 0 else None
        fell_short = finished.status != 0 or bool(counts and counts.skipped)
        if not (fell_short or finished.withheld or finished.reached):
            return finished
        context = self._context()
        bounds = bounds_of(context)
        withheld = [_respelled(rule, bounds) for rule in finished.withheld]
        notes = [finished.note]
        if fell_short:
            withheld += _folders_wanted(finished, bounds)
            withheld += [f"env({name})" for name in await self._variables_wanted(context)]
            notes += [*_sentences(withheld[:MOST_NAMED], finished), *self._problems]
        offered = (
            rule for rule in withheld if not (objection_to(rule, bounds, (), True) or is_held_back(rule, context))
        )
        return replace(
            finished,
            note="\n".join(filter(None, notes)),
            withheld=tuple(dict.fromkeys(offered))[:MOST_NAMED],
            reached=tuple(_respelled(rule, bounds) for rule in finished.reached),
        )

    def objection_to(self, rule: str) -> str:
        """Say why a rule cannot be granted, or return nothing if it can."""
        if not is_grant(rule):
            return tr("{rule} is not a grant.", rule=rule)
        try:
            parse_grant(rule)
        except RuleError as error:
            return str(error)[:1].upper() + str(error)[1:]
        if is_held_back(rule, context := self._context()):
            return tr("A rule under Ask, Deny or Disabled holds it back.")
        return objection_to(rule, bounds_of(context), to_be_made=True)

    def store(self, project: Path, rules: Collection[str]) -> None:
        """Remember grants for a project, and make a granted folder that is missing. Raises `SettingsError`."""
        bounds = bounds_of(self._context())
        for kind, subject in map(split_grant, rules):
            if kind == "folder":
                try:
                    bounds.path_of(subject).mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise SettingsError(tr("The grant could not be saved: {error}", error=error)) from None
        stored_grants.grant(project, rules)

    async def _learn_secrets(self, grants: Grants, project: Path) -> None:
        """Add the granted values that look like secrets. One that is committed, such as `postgres`, is none."""
        found = secrets_among(_values_of(grants))
        if new := found.keys() - self._judged_values:
            committed = await _tracked_text_matching(project, new, "HEAD")
            self._secret_names |= {value: found[value] for value in new if value not in committed}
            self._judged_values |= new
            self.secrets = Secrets(self._secret_names)

    async def _variables_wanted(self, context: PolicyContext) -> list[str]:
        """Return the names of the hidden variables that the project's tracked files mention."""
        granted = {subject for kind, subject in map(split_grant, grants_in_force(context)) if kind == "env"}
        hidden = {name for name, value in clean_environment().items() if is_secret_variable(name, value)} - granted
        if not (hidden and (layout := layout_of(context.project))):
            return []
        if (key := (layout.head(), frozenset(hidden))) not in self._mentions:
            text = await _tracked_text_matching(context.project, hidden, "--word-regexp", *_CI_SETTINGS)
            self._mentions = {key: sorted(hidden.intersection(text.splitlines()))}
        return self._mentions[key]


def unused_grants(listed: Collection[str], context: PolicyContext) -> Iterator[tuple[str, str]]:
    """Yield each of these grants under `allow` that gives nothing now, with the reason."""
    unusable = resolve_grants(grants_in_force(context), bounds_of(context))[1] if listed else {}
    for written in listed:
        parsed = rules_of(PermissionSettings(allow=(written,)))
        if parsed.left_out:
            yield written, parsed.left_out[0]
        elif is_held_back(parsed.allow[0].text, context):
            yield written, tr("A rule under Ask, Deny or Disabled holds it back.")
        elif why := unusable.get(parsed.allow[0].text):
            yield written, why


def bounds_of(context: PolicyContext) -> Bounds:
    project = context.project.resolve()
    trees = Places(project, context.home, project, context.app_folders).trees()
    return Bounds(project, context.home, tuple(trees), context.app_folders)


def _values_of(grants: Grants) -> Iterator[tuple[str, str]]:
    """Yield the names and values of the granted variables, and of those in the granted env files."""
    if grants.variables:
        yield from ((name, value) for name, value in clean_environment().items() if name in grants.variables)
    for path in grants.env_files:
        with contextlib.suppress(FileError):
            yield from assignments(read_text(path, ENV_FILE_BYTES).text)


async def _tracked_text_matching(project: Path, texts: Collection[str], option: str, *but: str) -> str:
    """Return each place where a tracked file holds one of the texts, a line for each. No command line shows them."""
    search = ["grep", "-I", "-h", "--only-matching", "--no-color", "--no-line-number", "--no-column", "-F", "-f", "-"]
    paths = [":/", *(f":(top,exclude){path}" for path in but)]
    try:
        return (await Git(project).attempt(*search, option, "--", *paths, stdin="\n".join(texts).encode())).text
    except GitError:
        return ""


def _folders_wanted(finished: Finished, bounds: Bounds) -> list[str]:
    folders = (symptoms.folder_to_grant(path, bounds) for path in symptoms.refused_writes(_all_output(finished)))
    outside = (folder for folder in folders if folder and not any(map(folder.is_relative_to, bounds.trees)))
    return [f"folder({bounds.spelling_of(folder)})" for folder in dict.fromkeys(outside)]


def _respelled(rule: str, bounds: Bounds) -> str:
    kind, subject = split_grant(rule)
    return rule if kind == "port" else f"{kind}({bounds.spelling_of(Path(subject))})"


def _sentences(withheld: list[str], finished: Finished) -> list[str]:
    """Say what the sandbox kept from a command. The person reads this with the output, as the model does."""
    output = _all_output(finished)
    sentences = symptoms.limits_met(output)
    if symptoms.met_read_only(output) and not any(rule.startswith("folder(") for rule in withheld):
        sentences.append("The sandbox keeps some files read-only: git's, the app's, and all outside the project.")
    if withheld:
        things = "; ".join(_WITHHELD[kind].format(subject) for kind, subject in map(split_grant, withheld))
        sentences.append(
            f"The sandbox kept this from the command: {things}. If that is the cause, do not work around it: "
            f"the person can grant {', '.join(withheld)}, which a plan's review and a blocked step both offer."
        )
    return sentences


def _all_output(finished: Finished) -> str:
    return f"{finished.text}\n{finished.errors.decode(errors='replace')}"
