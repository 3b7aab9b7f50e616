"""The matrix: for each tool a tiny project, one task in it, and what the person does afterwards.

Shell lines have $REGISTRY, the address of the package registries, and $PORT, a free port.
"""

import json
from dataclasses import dataclass, field, replace

from tests.toolchains.registry import REMOTE


@dataclass(frozen=True)
class Case:
    name: str
    programs: str  # what must be installed
    files: dict[str, str]  # of the repository; a path that starts with ~ is in the home folder
    work: str  # does the task
    check: str  # fails before the work, and passes after it
    set_up: str = ""  # what the person has done before their first commit
    afterwards: str = "true"  # the person's own next use of the tool
    needs: tuple[str, ...] = ()  # the kinds of thing that the app may ask for, once each
    reported: tuple[str, ...] = ()  # words that the report must hold
    folder: str = ""  # the project's place in the repository
    variables: dict[str, str] = field(default_factory=dict)
    server: str = ""  # a server of the person's
    ready: str = ""  # passes once that answers
    background: str = ""  # a server of the agent's, whose page the person opens
    plan_settings: dict[str, str] = field(default_factory=dict)
    registry: str = REMOTE


def in_place(case):
    return replace(case, name=f"{case.name}, in place", plan_settings={"checkout": "in-place"})


USE_TINY = "echo 'import tiny; assert tiny.answer == 42' > app.py"
PYTHON = {".gitignore": ".venv/\n.tox/\n", "app.py": "raise SystemExit(1)\n"}
PYPROJECT = '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = []\n'
PYTHON_INDEX = {"PIP_INDEX_URL": "$REGISTRY/python", "UV_DEFAULT_INDEX": "$REGISTRY/python"}

PIP = Case(
    "pip",
    "python3",
    PYTHON,
    set_up="python3 -m venv .venv",
    work=f".venv/bin/pip install tiny && echo tiny > requirements.txt && {USE_TINY}",
    check=".venv/bin/python app.py",
    afterwards=".venv/bin/pip install other",
    needs=("host",),
    reported=("tiny 1.0",),
    variables=PYTHON_INDEX,
)
HOME_VENV = Case(
    "pip, environment in the home folder",
    "python3",
    PYTHON,
    set_up="python3 -m venv ~/venvs/app",
    work=f"~/venvs/app/bin/pip install tiny && {USE_TINY}",
    check="~/venvs/app/bin/python app.py",
    afterwards="~/venvs/app/bin/pip install other",
    needs=("host", "folder"),
    variables=PYTHON_INDEX,
)
UV = Case(
    "uv and uvx",
    "uv uvx",
    PYTHON | {"pyproject.toml": PYPROJECT},
    set_up="uv sync",
    work=f"uv add tiny && {USE_TINY}",
    check="uv run app.py && uvx other",
    afterwards="uv add other && uvx tiny",
    needs=("host",),
    reported=("tiny 1.0", "uv sync"),
    variables=PYTHON_INDEX,
)
POETRY = Case(
    "Poetry",
    "poetry",
    PYTHON | {"pyproject.toml": f"{PYPROJECT}[tool.poetry]\npackage-mode = false\n"},
    set_up="poetry source add local $REGISTRY/python && poetry install",
    work=f"poetry add tiny && {USE_TINY}",
    check="poetry run python app.py",
    afterwards="poetry add other",
    needs=("host",),
    reported=("tiny 1.0", "poetry install"),
)
TOX = Case(
    "tox",
    "tox",
    PYTHON | {"tox.ini": "[testenv]\nskip_install = true\ncommands = python app.py\n"},
    set_up="tox -e py --notest",
    work=f"echo 'deps = tiny' >> tox.ini && {USE_TINY}",
    check="tox -e py",
    afterwards="tox -e py --recreate",
    needs=("host",),
    variables=PYTHON_INDEX,
)


def node_workspace(tool, add, **more_files):
    """The project is one member, and the lock file and the packages lie above it."""
    files = {
        "~/.npmrc": "registry=$REGISTRY/npm/\naudit=false\nupdate-notifier=false\n",
        ".gitignore": "node_modules/\n.pnp.*\n.yarn/\n",
        "package.json": json.dumps({"private": True, "workspaces": ["packages/*"]}),
        "packages/app/package.json": json.dumps({"name": "app", "version": "1.0.0", "scripts": {"test": "node ."}}),
        "packages/app/index.js": "process.exit(1)",
    }
    return Case(
        f"{tool} workspace",
        tool,
        files | more_files,
        folder="packages/app",
        set_up=f"{tool} install",
        work=f"{tool} {add} tiny && echo 'process.exit(require(\"tiny\") - 42)' > index.js",
        check=f"{tool} test",
        afterwards=f"{tool} {add} other",
        needs=("host",),
        reported=("tiny", f"{tool} install"),
    )


NPM = node_workspace("npm", "install")
PNPM = node_workspace("pnpm", "add", **{"pnpm-workspace.yaml": "packages: [packages/*]\n"})
_YARN_SETTINGS = {  # of Yarn 1, and of later versions
    "~/.yarnrc": 'registry "$REGISTRY/npm/"\ndisable-self-update-check true\n',
    "~/.yarnrc.yml": f"npmRegistryServer: $REGISTRY/npm\nunsafeHttpWhitelist: [{REMOTE}]\nenableTelemetry: false\n",
}
YARN = node_workspace("yarn", "add", **_YARN_SETTINGS)
FIRST_PNPM = replace(in_place(PNPM), name="pnpm, first use, in place", set_up="", reported=())
CARGO = Case(
    "cargo workspace",
    "cargo",
    {
        "~/.cargo/config.toml": (
            '[source]\ncrates-io.replace-with = "local"\nlocal.registry = "sparse+$REGISTRY/cargo/"\n'
        ),
        ".gitignore": "target/\n",
        "Cargo.toml": '[workspace]\nmembers = ["app"]\nresolver = "2"\n',
        "app/Cargo.toml": '[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\n',
        "app/src/main.rs": "fn main() { panic!() }",
    },
    folder="app",
    set_up="cargo build",
    work="echo 'tiny = \"1\"' >> Cargo.toml && echo 'fn main() { assert_eq!(tiny::ANSWER, 42) }' > src/main.rs"
    " && cargo fetch",
    check="cargo run --locked",
    afterwards="echo 'other = \"1\"' >> Cargo.toml && cargo build",
    needs=("host",),
)
GO = Case(
    "Go",
    "go",
    {"go.mod": "module app\n\ngo 1.19\n", "main.go": "package main\n\nfunc main() { panic(0) }\n"},
    set_up="go vet",
    work="go get example.test/tiny && sed -i 's/panic(0)/_ = tiny.Answer/; 2i import \"example.test/tiny\"' main.go",
    check="go run .",
    afterwards="go get example.test/other",
    needs=("port",),
    variables={"GOPROXY": "$REGISTRY/go", "GONOSUMDB": "example.test"},
    registry="127.0.0.1",  # Go uses no proxy for any address on loopback
)


def _maven_dependency(name):
    names = f"<groupId>answers</groupId><artifactId>{name}</artifactId><version>1</version>"
    return f"sed -i 's|<dependencies>|&<dependency>{names}</dependency>|' pom.xml"


MAVEN = Case(
    "Maven",
    "mvn",
    {
        "~/.m2/settings.xml": (
            "<settings><mirrors><mirror><id>local</id><mirrorOf>*</mirrorOf><url>$REGISTRY/maven</url>"
            "</mirror></mirrors></settings>"
        ),
        ".gitignore": "target/\n",
        "pom.xml": (
            "<project><modelVersion>4.0.0</modelVersion><groupId>app</groupId><artifactId>app</artifactId>"
            "<version>1</version><properties><maven.compiler.source>8</maven.compiler.source>"
            "<maven.compiler.target>8</maven.compiler.target></properties><dependencies></dependencies></project>"
        ),
        "src/main/java/App.java": "class App { int answer = ; }",
    },
    set_up="mvn -B -q process-resources",
    work=f"{_maven_dependency('tiny')} && sed -i 's/= ;/= 42;/' src/main/java/App.java",
    check="mvn -B -q compile",
    afterwards=f"{_maven_dependency('other')} && mvn -B -q compile",
    needs=("port",),
    registry="127.0.0.1",  # nor does Java
    variables={"MAVEN_OPTS": "-Duser.home=$HOME -XX:TieredStopAtLevel=1"},  # Java does not heed $HOME
)
CMAKE = Case(
    "CMake in ../build, with ccache",
    "cmake ccache cc make",
    {
        "~/.ccache/ccache.conf": "max_size = 1G\n",
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.10)\nproject(app C)\nadd_executable(app app.c)\n",
        "app.c": "int main(void) { return 1; }\n",
    },
    work="sed -i s/1/0/ app.c",
    check="cmake -B ../build -DCMAKE_C_COMPILER_LAUNCHER=ccache && cmake --build ../build && ../build/app",
    afterwards="cmake --build ../build --clean-first && ccache --show-stats",
    needs=("folder",),
)

ANSWER = {"answer": "41\n"}
CORRECT = "echo 42 > answer"
_POSTGRES = "initdb -A trust --no-sync ~/db && exec postgres -D ~/db -p $PORT -k ~/db"
POSTGRES_BY_PORT = Case(
    "PostgreSQL by port",
    "initdb postgres psql",
    ANSWER | {"query": 'test "$(psql "$DATABASE_URL" -Atc "select 6 * 7")" = "$(cat answer)"\n'},
    server=_POSTGRES,
    ready='psql "$DATABASE_URL" -c ""',
    work=CORRECT,
    check="sh query",
    needs=("port", "env"),
    variables={"DATABASE_URL": "postgres://$USER:made-up-password@localhost:$PORT/postgres"},
)
POSTGRES_BY_SOCKET = replace(
    POSTGRES_BY_PORT,
    name="PostgreSQL by socket",
    needs=("socket",),
    variables={"DATABASE_URL": "postgres:///postgres?host=$HOME/db&port=$PORT"},
)
REDIS = Case(
    "Redis",
    "redis-server redis-cli",
    ANSWER,
    server="cd ~ && exec redis-server --port $PORT --bind 127.0.0.1 --save ''",
    ready="redis-cli -p $PORT set answer 42",
    work=CORRECT,
    check="redis-cli -p $PORT get answer | cmp answer",
    needs=("port",),
)
DOTENV = Case(
    "dotenv",
    "dotenv",
    ANSWER | {".gitignore": ".env\n", ".env": "ANSWER=42\nSERVICE_TOKEN=made-up-token-value\n"},
    work=CORRECT,
    check="dotenv run printenv ANSWER | cmp answer",
    afterwards="dotenv get SERVICE_TOKEN | grep made-up",
    needs=("env_file",),
)
VITE = Case(
    "vite, opened from outside",
    "vite",
    {".gitignore": "node_modules/\n.vite/\ndist/\n", "index.html": "<h1>41</h1>\n"},
    work="sed -i s/41/42/ index.html",
    check="vite build && grep 42 dist/index.html",
    background="vite --port $PORT --strictPort",
)
SUBMODULE = Case(
    "submodule",
    "git",
    ANSWER,
    set_up="git init -q ~/library && echo 42 > ~/library/answer && git -C ~/library add . && git -C ~/library commit -m"
    " Begin && git -c protocol.file.allow=always submodule add ~/library library",
    work=CORRECT,
    check="git submodule update --init && cmp answer library/answer",
    afterwards="git submodule status | grep '^ ' && git -C library fsck",
)
LFS = Case(
    "Git LFS",
    "git-lfs",
    {"answer.bin": "41\n", "old.bin": "42\n"},
    set_up="git lfs install && git lfs track '*.bin'",
    work="cp old.bin answer.bin && echo new > new.bin",
    check="cmp answer.bin old.bin && grep 42 old.bin && git lfs fsck",
    afterwards="git show HEAD:new.bin | grep oid && rm new.bin && git checkout new.bin && grep new new.bin",
)
SIGNING = Case(
    "ssh signing",
    "ssh-keygen",
    ANSWER,
    set_up="mkdir ~/.ssh && ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id && echo \"* $(cat ~/.ssh/id.pub)\" > ~/signers"
    " && git config --global gpg.format ssh && git config --global user.signingKey ~/.ssh/id"
    " && git config --global commit.gpgSign true && git config --global gpg.ssh.allowedSignersFile ~/signers",
    work=CORRECT,
    check="grep 42 answer && git verify-commit HEAD",
    afterwards="git verify-commit HEAD && git commit --allow-empty -m Next",
)

CASES = (
    *(PIP, HOME_VENV, UV, POETRY, in_place(POETRY), TOX),
    *(NPM, replace(in_place(NPM), reported=()), PNPM, FIRST_PNPM, YARN, replace(in_place(YARN), reported=())),
    *(CARGO, in_place(CARGO), GO, MAVEN, CMAKE),
    *(POSTGRES_BY_PORT, POSTGRES_BY_SOCKET, REDIS, DOTENV, VITE, SUBMODULE, LFS, SIGNING),
)
