"""A keyring that processes share, in the folder that `TEST_KEYRING` names."""

import os
from pathlib import Path

from keyring.backend import KeyringBackend


class FileKeyring(KeyringBackend):
    priority = 0

    def get_password(self, service, username):
        return path.read_text() if (path := Path(os.environ["TEST_KEYRING"], username)).exists() else None

    def set_password(self, service, username, password):
        Path(os.environ["TEST_KEYRING"], username).write_text(password)

    def delete_password(self, service, username):
        Path(os.environ["TEST_KEYRING"], username).unlink()
