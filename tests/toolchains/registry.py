"""Package registries on loopback, with the packages `tiny` and `other` for each language. Both hold the number 42."""

import contextlib
import hashlib
import io
import json
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MAVEN_PLUGINS = Path("/usr/share/maven-repo")  # Debian's packages of them
# The sandbox takes this address for another host, so it is reached through the proxy as a real registry is.
REMOTE = "127.0.0.2"


@contextlib.contextmanager
def serve(folder, host):
    """Serve the registries from a new folder, and yield their address."""
    with ThreadingHTTPServer((host, 0), partial(_Quiet, directory=folder)) as server:
        url = f"http://{host}:{server.server_port}"
        for name in ("tiny", "other"):
            for pages in (_python(name), _npm(name, url), _cargo(name, url), _go(name), _maven(name)):
                for path, content in pages.items():
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        for group in MAVEN_PLUGINS.glob("*"):
            (folder / "maven" / group.name).symlink_to(group)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield url
        server.shutdown()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def _python(name):
    record = f"{name}-1.0.dist-info"
    files = {
        f"{name}.py": "answer = 42\ndef main(): print(answer)\n",
        f"{record}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        f"{record}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{record}/entry_points.txt": f"[console_scripts]\n{name} = {name}:main\n",
    }
    files[f"{record}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{record}/RECORD"))
    wheel, data = f"{name}-1.0-py3-none-any.whl", _zip(files)
    link = f'<!DOCTYPE html><a href="{wheel}#sha256={hashlib.sha256(data).hexdigest()}">{wheel}</a>'
    return {f"python/{name}/index.html": link, f"python/{name}/{wheel}": data}


def _npm(name, url):
    manifest = {"name": name, "version": "1.0.0"}
    data = _tar({"package/package.json": json.dumps(manifest), "package/index.js": "module.exports = 42"})
    dist = {"tarball": f"{url}/npm/{name}-1.0.0.tgz", "shasum": hashlib.sha1(data).hexdigest()}
    listing = {"name": name, "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": manifest | {"dist": dist}}}
    return {f"npm/{name}": json.dumps(listing), f"npm/{name}-1.0.0.tgz": data}


def _cargo(name, url):
    manifest = f'[package]\nname = "{name}"\nversion = "1.0.0"\nedition = "2021"\n'
    data = _tar({f"{name}-1.0.0/Cargo.toml": manifest, f"{name}-1.0.0/src/lib.rs": "pub const ANSWER: u8 = 42;"})
    entry = {"name": name, "vers": "1.0.0", "deps": [], "features": {}, "cksum": hashlib.sha256(data).hexdigest()}
    return {
        "cargo/config.json": json.dumps({"dl": f"{url}/cargo/{{crate}}.crate"}),
        f"cargo/{name[:2]}/{name[2:4]}/{name}": json.dumps(entry),
        f"cargo/{name}.crate": data,
    }


def _go(name):
    module = f"example.test/{name}"
    files = {"go.mod": f"module {module}\n", "answer.go": f"package {name}\n\nconst Answer = 42\n"}
    return {
        f"go/{module}/@v/list": "v1.0.0\n",
        f"go/{module}/@v/v1.0.0.info": '{"Version": "v1.0.0"}',
        f"go/{module}/@v/v1.0.0.mod": files["go.mod"],
        f"go/{module}/@v/v1.0.0.zip": _zip({f"{module}@v1.0.0/{path}": text for path, text in files.items()}),
    }


def _maven(name):
    names = f"<groupId>answers</groupId><artifactId>{name}</artifactId><version>1</version>"
    return {
        f"maven/answers/{name}/1/{name}-1.pom": f"<project><modelVersion>4.0.0</modelVersion>{names}</project>",
        f"maven/answers/{name}/1/{name}-1.jar": _zip({"answer.txt": "42"}),
    }


def _zip(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return data.getvalue()


def _tar(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for path, text in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()
