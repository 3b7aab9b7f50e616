"""These lines are only judged as text. None is run."""

import pytest

from tests.support.policy_context import judge_line, word

RM = [
    *("rm x", "rm", "/bin/rm x", "./rm x", "'rm' x", 'r"m" x', r"\rm x", "r''m x", r"$'\x72m' x", "r\\\nm x"),
    *("A=1 rm x", "env A=1 rm x", "env -u B -i rm x", "env -S 'rm x'", "sudo rm x", "sudo -Eu root -- rm x"),
    *("command rm x", "exec rm x", "time rm x", "! rm x", "nice -n 5 nohup timeout -s KILL 5 rm x", "busybox rm x"),
    *("ls | xargs rm", "ls | xargs -0 -I {} rm {}", r"find . -exec rm {} \;", "find . -exec ls {} + -execdir rm {} +"),
    *("bash -c 'rm x'", "sh -ec 'ls; rm x'", "bash -o pipefail -c \"sh -c 'rm x'\"", "eval 'rm x'", "su -c 'rm x'"),
    *("bash <<E\nrm x\nE", "sh <<< 'rm x'", "trap 'rm x' EXIT", "watch -n 1 rm x", "flock lock rm x", "coproc rm x"),
    *("ls; rm x", "ls && rm x", "ls || rm x", "ls & rm x", "ls\nrm x", "ls\n\\rm x", "(rm x)", "{ rm x; }"),
    *("echo $(rm x)", 'echo "$(rm x)"', "echo `rm x`", r"echo `echo \`rm x\``", "echo `ls` `rm x`", "cat <(rm x)"),
    *("echo ${a:-$(rm x)}", "echo ${a:-`rm x`}", "echo \"${a:-'$(rm x)'}\"", "A=$(rm x)", "export A=$(rm x)"),
    *("cat <<E\n$(rm x)\nE", "cat <<E\n  $(rm x)\nE", "cat <<E\n`rm x`\nE", "cat <<E | rm x\na\nE", "ls > $(rm x)"),
    *("if true; then rm x; fi", "for a in b; do rm x; done", "f() { rm x; }", "case a in a) rm x;; esac"),
    *("2>/dev/null rm x", "sudo 2>/dev/null rm x", "ls && sudo >/dev/null rm x", "[[ $(rm x) ]]", "time { rm x; }"),
    "ls \\ #; rm x",
]


@pytest.mark.parametrize("line", RM)
def test_no_spelling_gets_around_a_deny_rule(line):
    assert word(judge_line(line, "bypass", deny=["shell(rm *)"], full_access=True)) == "refused"


@pytest.mark.parametrize("line", RM)
def test_an_allow_rule_covers_only_its_own_command(line):
    others = ["ls", "echo", "cat", "env", "sudo", "xargs", "find", "bash", "sh", "eval", "trap", "export", "true"]
    assert word(judge_line(line, allow=[f"shell({name} *)" for name in others])) == "asks"


@pytest.mark.parametrize(
    "line", ["$X x", "{rm,x}", "$(which rm) x", "/bin/r? x", "echo rm x | sh", 'eval "$X"', "ls 'open"]
)
def test_a_line_that_cannot_be_told_asks_where_a_rule_might_match(line):
    assert word(judge_line(line, "bypass", deny=["shell(rm *)"])) == "asks"
    assert word(judge_line(line, "bypass")) == "runs"


@pytest.mark.parametrize(
    "line",
    [
        *("echo rm x", "grep 'rm x' a", "echo '$(rm x)'", "ls # ; rm x", "rmdir x", "command -v rm", "git rm x"),
        *("cat <<'E'\n$(rm x) `rm x`\nE", "cat <<E\nrm x \\$(rm x)\nE", '"$VENV/bin/pytest"', "bash build.sh rm"),
        *("python3 - <<'E'\nprint(1)\nE", "git commit -m \"$(cat <<'E'\nrm `x`\nE\n)\"", "echo `date`", "ls \\\n  -l"),
        *("cat <<E\n$(date) $((1+2))\nE", "echo $((6*7))", "[ -f x ] && [[ -d y ]]", "a=(1 2); echo ${#a[@]}"),
    ],
)
def test_a_mention_is_no_command(line):
    assert word(judge_line(line, "bypass", deny=["shell(rm *)"])) == "runs"


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("shell(git push*)", "git -C sub -c a=b --no-pager push"),
        ("shell(git push*)", "git   'push' origin"),
        ("shell(curl * | sh)", "curl a.test | sh"),
        ("read_file(.env*)", "cat api/.env"),
        ("read_file(.env*)", "grep -n KEY .env"),
        ("read_file(.env*)", "wc < .env"),
        ("edit_file(*.lock)", "echo a >> b/../uv.lock"),
        ("edit_file(~/.bashrc)", 'echo a | tee -a "$HOME/.bashrc"'),
    ],
)
def test_deny_rules_see_options_files_and_whole_lines(rule, line):
    assert word(judge_line(line, "bypass", deny=[rule])) == "refused"


ALLOW = ["shell(npm test*)", "shell(grep *)", "shell(sudo apt *)", "shell(cat *)"]


@pytest.mark.parametrize(
    "line",
    [
        *("npm test", "npm test -- -t 'a b'", "npm test 2>&1 | grep ok", "npm test >/dev/null 2>&1", "npm test >&2"),
        *("{ npm test; } && (npm test)", "for f in a b; do grep x $f; done", "npm test || true", "cd web && npm test"),
        *("if [ -f a ]; then npm test; fi", "timeout 60 npm test", "grep x < a.txt", "grep x <<< a", "sudo apt update"),
        *(
            "set -euo pipefail\n# why\nnpm test",
            'grep "$(npm test)" a',
            "grep .env .gitignore",
            "cat <<E\nhi ${USER}\nE",
        ),
    ],
)
def test_pipes_blocks_and_streams_are_no_reason_to_ask(line):
    assert word(judge_line(line, allow=ALLOW)) == "runs"


ASKING = [
    *("npm test > x", "npm test &>> x", "npm test >& x", "npm test >| x", "{ npm test; } > x", "> x", "npm install"),
    *("PATH=. npm test", "PATH=.; npm test", "for PATH in .; do npm test; done", "export PATH=.; npm test"),
    *("./npm test", "sudo npm test", "cd /tmp && npm test", "cd .. && npm test", "grep x < /etc/passwd"),
    *(
        "cat .env",
        "cat ~/.ssh/id_rsa",
        "grep x < .env",
        "grep $((a)) b",
        "grep ${a@P} b",
        "[[ a -eq 1 ]]",
        "npm test '",
    ),
    *(
        "ls *.py",
        "python3 -c 'print(1)'",
        "CI=1 pytest -q | tail -5 > log",
        "git status && git push",
        "npm test\r",
        "time PATH=. npm test",
    ),
]


@pytest.mark.parametrize("line", [*ASKING, *RM])
def test_always_allow_settles_that_line_and_little_else(line):
    verdict = judge_line(line, allow=ALLOW)
    assert word(verdict) == "asks"
    assert word(judge_line(line, allow=[*ALLOW, *verdict.always])) == "runs"
    for other in ("rm y", "sudo rm y", "bash -c 'rm y'", "python3 -c 'other'", "npm test > y", "git push --force"):
        assert word(judge_line(other, allow=[*ALLOW, *verdict.always])) == "asks"


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("pytest -q tests/a.py", ["pytest *"]),
        ("npm run build -- --watch", ["npm run build *"]),
        ("git diff HEAD | head -5", ["git diff *", "head *"]),
        ("CI=1 cargo test > log", ["CI=1 cargo test *", "> log"]),
        ("rm -rf build/*", ["rm -rf build/[*]"]),
        ("python3 tool.py 'a b'", ["python3 tool.py 'a b'"]),
        ("sudo make install", ["sudo make install"]),
        ("echo 1 | python3", ["echo 1 | python3"]),
        ("python3 - <<E\n1\nE", ["python3 - <<E\n1\nE"]),
    ],
)
def test_what_always_allow_stores(line, rules):
    assert judge_line(line).always == tuple(f"shell({rule})" for rule in rules)


def test_powershell_lines_are_refused_by_their_parts_and_allowed_only_whole():
    line = "npm test; Remove-Item x"
    assert word(judge_line(line, "bypass", deny=["shell(remove-item *)"], powershell=True)) == "refused"
    assert judge_line(line, allow=["shell(npm *)"], powershell=True).always == (f"shell({line})",)
