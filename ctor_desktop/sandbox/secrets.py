"""Which files and variables hold secrets."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from ctor_desktop.system.processes import persons_variable

_LOGIN_LINE = r"(?im)^(?:[^=\n]*(?:auth|password|secret|token|key|otp)|.*://[^/\n]*@).*\n?"
# Files that hold logins among settings which a build needs, such as its registry. Each has the pattern of its logins.
SETTINGS_WITH_LOGINS = {
    ".npmrc": _LOGIN_LINE,
    ".gradle/gradle.properties": _LOGIN_LINE,
    ".yarnrc.yml": r"(?m)^(?: *npmAuth\w+:|.*://[^/\n]*@).*\n?",
    ".m2/settings.xml": r"(?is)<(servers|[\w.-]*(?:password|passphrase|secret|token))>.*?</\1>",
}
# The files and folders in which programs keep credentials, relative to the home folder.
CREDENTIAL_STORES = (
    ".ssh",
    ".gnupg",
    ".aws",
    ".azure",
    ".kube",
    ".oci",
    ".docker/config.json",
    ".netrc",
    "_netrc",
    ".git-credentials",
    *SETTINGS_WITH_LOGINS,
    ".m2/settings-security.xml",
    ".pypirc",
    ".pgpass",
    ".my.cnf",
    ".s3cfg",
    ".vault-token",
    ".password-store",
    ".pki",
    ".Xauthority",
    ".bash_history",
    ".zsh_history",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    ".gem/credentials",
    ".terraform.d/credentials.tfrc.json",
    ".cache/huggingface/token",
    ".cache/huggingface/stored_tokens",
    ".claude/.credentials.json",
    ".claude/backups",
    ".claude.json",  # it holds the key of a Console login
    ".claude.json.backup",
    ".codex/auth.json",
    ".gemini/oauth_creds.json",
    ".config/gcloud",
    ".config/gh",
    ".config/git/credentials",
    ".config/github-copilot",
    ".config/glab-cli",
    ".config/op",
    ".config/rclone",
    ".config/sops",
    ".config/containers/auth.json",
    ".config/pypoetry/auth.toml",
    ".config/BraveSoftware",
    ".config/chromium",
    ".config/google-chrome",
    ".config/microsoft-edge",
    ".mozilla",
    ".thunderbird",
    "snap/firefox",
    ".local/share/keyrings",
    ".local/share/kwalletd",
    ".local/share/python_keyring",
    "Library/Keychains",
    "Library/Cookies",
    "Library/Application Support/Firefox",
    "Library/Application Support/Google/Chrome",
    "AppData/Local/Microsoft/Credentials",
    "AppData/Roaming/Microsoft/Credentials",
    "AppData/Roaming/gcloud",
    "AppData/Roaming/GitHub CLI",
)
# The variables that move an outside agent's folder, each with the names of the logins in that folder.
_MOVED_LOGINS = {
    "CLAUDE_CONFIG_DIR": (".credentials.json", "backups", ".claude.json", ".claude.json.backup"),
    "CODEX_HOME": ("auth.json",),
}
AGENT_FILES: list[str] = []  # of the outside agents in the person's settings; any of them may hold a login
SECRET_GLOBS = (".env", ".env.*")  # file names, in any folder; templates match too, so `is_secret` has the last word
HIDDEN_NOTICE = "# The sandbox hides this file's secrets.\n"  # what commands read in place of a secret file
TEMPLATE_WORDS = ("example", "sample", "template", "dist", "defaults", "schema")

_SECRET_NAME = re.compile(
    r"(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY)S?(_|$)|(^|_)(KEYS?|PASS|PAT|AUTH|DSN|COOKIE)(_|$)|_PWD$",
    re.IGNORECASE,
)
_URL_WITH_PASSWORD = re.compile(r"://[^/\s@:]*:[^/\s@]+@")


def credential_stores(home: Path) -> list[str]:
    """The paths at which programs keep credentials, whether or not they exist."""
    stores = [f"{home}/{store}" for store in CREDENTIAL_STORES]
    for variable, logins in _MOVED_LOGINS.items():
        if folder := persons_variable(variable):
            stores += [f"{folder}/{login}" for login in logins]
    return stores + AGENT_FILES


def keep_agent_files_secret(files: Iterable[str]) -> None:
    """Count these paths as credential stores from now on. One that holds the whole home folder cannot be hidden."""
    paths = (Path(file).expanduser().resolve() for file in files)
    AGENT_FILES[:] = [str(path) for path in paths if not Path.home().resolve().is_relative_to(path)]


def is_secret(path: PurePath, home: Path) -> bool:
    """Whether a resolved path is a `.env` file or lies in a credential store."""
    return is_env_file(path.name) or any(map(path.is_relative_to, credential_stores(home)))


def is_env_file(name: str) -> bool:
    """Whether a file's name is that of a `.env` file, and not of a template such as `.env.example`."""
    name = name.lower()
    return any(fnmatchcase(name, glob) for glob in SECRET_GLOBS) and set(name.split(".")).isdisjoint(TEMPLATE_WORDS)


def is_secret_variable(name: str, value: str) -> bool:
    """Whether an environment variable seems to hold a secret, by its name or by a password in a URL."""
    if name.startswith("GIT_CONFIG_KEY_"):  # it only names a setting, and git fails if one is missing
        return False
    return bool(_SECRET_NAME.search(name) or _URL_WITH_PASSWORD.search(value))
