"""These lines are only judged as text. None is run."""

import pytest

from tests.support.policy_context import judge_line, word


@pytest.mark.parametrize(
    "line",
    [
        *(
            "rm -rf /",
            "rm -rf /*",
            "rm -fr //",
            "rm -r -f /usr/",
            "rm --recursive /etc",
            "sudo /bin/rm -Rf /var/../etc",
        ),
        *(
            "rm -rf ~",
            "rm -rf ~/",
            "rm -rf ~/*",
            'rm -rf "$HOME"',
            "rm -rf ${HOME}/.*",
            "rm -rf /home/ada",
            "rm -rf ~bob",
        ),
        *("rm -rf ../..", "cd / && rm -rf *", "cd; rm -rf .", "rm -rf /{usr,etc}", "rm /etc/*", "rm build -rf /"),
        *("bash -c 'rm -rf /'", "echo $(rm -rf ~)", "find / -delete", "find ~ -type f -delete", "mv /etc /tmp/x"),
        *("chmod -R 777 /", "chown -R me /usr", "rsync -a --delete empty/ ~/", "mkfs.ext4 /dev/sda1", "mkfs $DISK"),
        *(
            "wipefs -a /dev/nvme0n1",
            "dd if=/dev/zero of=/dev/sda",
            "cat a > /dev/sdb",
            "shred /dev/vda",
            "fdisk /dev/sda",
        ),
        *("diskutil eraseDisk APFS x disk2", "shutdown -h now", "/sbin/reboot", "systemctl poweroff", "init 0"),
        ":(){ :|:& };:",
    ],
)
def test_destructive_commands_are_refused_in_every_mode(line):
    for mode in ("plan", "default", "auto", "bypass"):
        assert "no mode allows" in judge_line(line, mode, allow=["shell"], full_access=True).reason


@pytest.mark.parametrize(
    "line",
    [
        *(
            "rm -rf build",
            "rm -rf ./*",
            "rm -rf node_modules dist/",
            "rm -rf /tmp/x",
            "rm -rf ~/.cache/pip",
            "rm -rf $OUT",
        ),
        *("cd /tmp/x && rm -rf *", "rm -rf /var/tmp/x", "rm -rf /var/lib/apt/lists/*", "rm -rf ''", "rm ~/a.txt"),
        *("echo rm -rf /", "grep -v 'mkfs shutdown'", "git commit -m 'reboot; rm -rf /'", "man mkfs", "ls / # reboot"),
        *("cat > a.sh <<'E'\nrm -rf /\nE", "find . -name '*.pyc' -delete", "find ~ -name '*.orig' -delete", "mv a ~"),
        *("chmod -R u+w .", "dd if=/dev/zero of=disk.img", "mkfs.ext4 disk.img", "fdisk -l /dev/sda", "ls > /dev/null"),
        *(
            "systemctl status reboot.target",
            "shutdown --help",
            "npm run format",
            "./shutdown",
            "rm -rf '~'",
            "rm -r \\~",
        ),
        *('cd "$(mktemp -d)" && rm -rf *', "(cd ~ && ls); rm -rf ./*", "cd ~ && ls && cd - && rm -rf *"),
    ],
)
def test_ordinary_work_and_mentions_run(line):
    assert word(judge_line(line, "bypass")) == "runs"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (r"Remove-Item -Recurse -Force C:\Windows", "refused"),
        (r"ls; rd /s 'C:\'", "refused"),
        ("Remove-Item $env:USERPROFILE -Recurse", "refused"),
        ("Format-Volume -DriveLetter D", "refused"),
        ("if ($a) { Stop-Computer }", "refused"),
        (r"Remove-Item -Recurse .\build", "runs"),
        ("Write-Host 'a; Stop-Computer'", "runs"),
    ],
)
def test_powershell(line, expected):
    assert word(judge_line(line, "bypass", powershell=True)) == expected
