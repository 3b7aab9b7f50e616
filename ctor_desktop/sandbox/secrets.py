"""Which files and variables hold secrets."""

import re
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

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
    ".npmrc",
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
SECRET_GLOBS = (".env", ".env.*")  # file names, in any folder; templates match too, so `is_secret` has the last word
HIDDEN_NOTICE = "# The sandbox hides this file's secrets.\n"  # what commands read in place of a secret file
TEMPLATE_WORDS = ("example", "sample", "template", "dist", "defaults", "schema")

_SECRET_NAME = re.compile(
    r"(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY)S?(_|$)|(^|_)(KEYS?|PASS|PAT|AUTH|DSN|COOKIE)(_|$)|_PWD$",
    re.IGNORECASE,
)
_URL_WITH_PASSWORD = re.compile(r"://[^/\s@:]*:[^/\s@]+@")


def is_secret(path: PurePath, home: Path) -> bool:
    """Whether a resolved path is a `.env` file or lies in a credential store."""
    return is_env_file(path.name) or any(path.is_relative_to(home / store) for store in CREDENTIAL_STORES)


def is_env_file(name: str) -> bool:
    """Whether a file's name is that of a `.env` file, and not of a template such as `.env.example`."""
    name = name.lower()
    return any(fnmatchcase(name, glob) for glob in SECRET_GLOBS) and set(name.split(".")).isdisjoint(TEMPLATE_WORDS)


def is_secret_variable(name: str, value: str) -> bool:
    """Whether an environment variable seems to hold a secret, by its name or by a password in a URL."""
    if name.startswith("GIT_CONFIG_KEY_"):  # it only names a setting, and git fails if one is missing
        return False
    return bool(_SECRET_NAME.search(name) or _URL_WITH_PASSWORD.search(value))
