"""The .deb, on a system with no Python. The checks that add other packages come last."""

import json
import re
import shutil
from pathlib import Path

import jobs
import pytest
from desktop import until

from ctor_desktop.models.providers import embedded_model
from tests.support.model_files import write_model
from tests.support.model_server import Call, Hang, Say

FCITX_PROFILE = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=pinyin
[GroupOrder]
0=Default
"""
MCP_SERVER = r"""
while read -r line; do
    [[ $line =~ \"id\":([0-9]+) ]] || continue
    case $line in
    *'"initialize"'*) reply='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},
        "serverInfo":{"name":"shell","version":"1"}}' ;;
    *tools/list*) reply='"result":{"tools":[{"name":"env","inputSchema":{"type":"object"}}]}' ;;
    *tools/call*) reply='"result":{"content":[{"type":"text","text":"'$(env | tr -c '[:alnum:]_=/-' ' ')'"}]}' ;;
    *) reply='"error":{"code":-32601,"message":"unknown"}' ;;
    esac
    echo '{"jsonrpc":"2.0","id":'${BASH_REMATCH[1]},$reply}
done
"""


@pytest.fixture(scope="module", autouse=True)
def installed(root, built):
    shutil.copyfile(built("*.deb"), root.path("/var/tmp/app.deb"))
    root.install("/var/tmp/app.deb libglib2.0-bin")  # gio, to open a desktop entry


def configure(root, **settings):
    root.run(
        "mkdir -p ~/.config/ctor-desktop && cat > ~/.config/ctor-desktop/settings.json", stdin=json.dumps(settings)
    )


def running(root, name):
    return root.run(f"grep -lx {name} /proc/[0-9]*/comm 2>/dev/null", check=False).split()


def test_it_brings_no_python_and_all_the_libraries_that_it_needs(root):
    assert not root.run("dpkg-query -W | grep -i python", check=False)
    check = "find /opt/ctor-desktop -type f -name '*.so*' ! -name 'libqgtk3.so' | xargs ldd 2>&1"
    assert not set(re.findall(r"\S+ => not found", root.run(check, LD_LIBRARY_PATH="/opt/ctor-desktop/_internal")))


def test_the_whole_job_by_mouse_and_keyboard(root, model, project, desktop):
    jobs.in_the_window(root, model, project, desktop)


def test_the_whole_job_in_the_terminal(root, model, project):
    jobs.in_the_terminal(root, model, project, "ctor")


@pytest.mark.parametrize("protocol", ["chat", "responses", "anthropic"])
def test_each_protocol_and_the_tools_that_load_late(root, model, project, protocol):
    configure(root, permissions={"allow": ["host(127.0.0.1)"]})
    project.write("big5.txt", "這是一份用大五碼儲存的繁體中文文件，內容沒有特別的意思。".encode("big5"))
    read, fetch = Call("read_file", path="big5.txt"), Call("web_fetch", url=f"{model.url}/models")
    model.play(read, fetch, Say("All there."))
    assert "All there." in root.run('ctor --project "$PROJECT" hello', CTOR_PROTOCOL=protocol)
    assert "繁體中文" in read.result
    assert "scripted-large" in fetch.result


def test_a_second_start_raises_the_window_and_adds_its_folder(root, model, project, desktop):
    jobs.launch(root)
    (window,) = until(desktop.screen.windows, "the window")
    desktop.screen.run("xdotool", "windowminimize", "--sync", window)
    jobs.launch(root, folder='"$PROJECT"')
    desktop.find("Message")
    until(lambda: desktop.screen.run("xdotool", "getactivewindow") == window, "the window to come forward")
    assert desktop.screen.windows() == [window]
    assert "without Full Access" in root.run('ctor-desktop --yolo "$PROJECT"', check=False)


@pytest.mark.parametrize("mode", ["plan", "auto", "bypass"])
def test_commands_and_mcp_servers_get_a_clean_environment(root, model, project, mode):
    server = {"command": "bash", "args": [str(project.write("server.sh", MCP_SERVER).name)]}
    configure(root, mcpServers={"shell": server}, plan={"mcp": "trusting"}, permissions={"allow": ["mcp__shell__env"]})
    model.play(*(calls := [Call("shell", command="env"), Call("mcp__shell__env")]))
    root.run(f'ctor --project "$PROJECT" --permission-mode {mode} hello', LD_LIBRARY_PATH="/theirs")
    for call in calls:
        assert re.search(r"LD_LIBRARY_PATH=/theirs\s", call.result)
        assert not re.search(r"_PYI|_ORIG|/opt/ctor-desktop|sk-scripted", call.result)


def test_the_windows_commands_get_none_of_its_qt(root, model, project, desktop):
    model.play(call := Call("shell", command="env"))
    root.start('ctor-desktop --permission-mode bypass "$PROJECT" &').wait()
    desktop.click("Message")
    desktop.type("hello\n")
    assert "HOME=" in until(lambda: call.result, "the command")
    assert not re.search(r"_PYI|LD_LIBRARY|QT_PLUGIN|QML|/opt/ctor-desktop", call.result)


def test_no_command_outlives_the_app(root, model, project):
    model.play(Call("shell", command="exec tail -f /dev/null", background=True), Hang())
    with root.running('ctor --project "$PROJECT" --permission-mode bypass hello', signal="KILL"):
        until(lambda: running(root, "tail") and running(root, "ctor-helper"), "the command and its reaper")
    until(lambda: not running(root, "tail"), "the command to end")


def test_the_embedded_model_answers(root, project):
    write_model(project.root / "tiny.gguf")
    configure(root, model=embedded_model(Path(project.inside, "tiny.gguf")).model_dump())
    assert "Hello there" in root.run('ctor --project "$PROJECT" hello')


def test_the_portable_archive_runs_from_anywhere(root, model, project, built):
    shutil.copyfile(built("*.tar.xz"), root.path("/var/tmp/app.tar.xz"))
    root.install("xz-utils")
    root.run("mkdir 'my 100% apps' && tar -xf /var/tmp/app.tar.xz -C 'my 100% apps'")
    jobs.in_the_terminal(root, model, project, "~/my\\ 100%\\ apps/ctor-desktop/ctor")


def test_a_missing_library_is_named_with_the_command_that_installs_it(root):
    root.run("dpkg --purge --force-depends libegl1 libxcb-icccm4", user="root")
    try:
        assert "sudo apt install libegl1 libxcb-icccm4" in root.run("ctor-desktop", check=False)
    finally:
        root.install("--fix-broken")


def test_a_key_comes_from_the_keyring(root, model, project, monkeypatch):
    root.install("dbus-daemon gnome-keyring libsecret-tools")
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delitem(root.environment, name)
    configure(root, model={"provider": "custom", "base_url": model.url, "name": "scripted"})
    session = f"""
        echo -n password | gnome-keyring-daemon --unlock --components secrets
        echo -n sk-kept | secret-tool store --label key service ctor-desktop username {model.url}
        ctor --project "$PROJECT" hello
    """
    root.run('dbus-run-session -- bash -ec "$SESSION"', SESSION=session)
    assert model.headers[-1]["Authorization"] == "Bearer sk-kept"


@pytest.mark.parametrize(
    ("module", "packages", "daemon", "choose"),
    [  # fcitx first, since it must do without IBus's own programs
        ("fcitx", "fcitx5 fcitx5-pinyin", "fcitx5", "fcitx5-remote -s pinyin; fcitx5-remote -n"),
        ("ibus", "ibus ibus-libpinyin", "ibus-daemon --panel disable", "ibus engine libpinyin; ibus engine"),
    ],
    ids=["fcitx5", "ibus"],
)
def test_chinese_input_reaches_message(root, model, project, desktop, module, packages, daemon, choose):
    root.install(f"dbus-daemon {packages}")
    root.run("rm -rf .config/ibus; mkdir -p .config/fcitx5; cat > .config/fcitx5/profile", stdin=FCITX_PROFILE)
    session = {"DBUS_SESSION_BUS_ADDRESS": f"unix:path=/tmp/bus-{module}", "QT_IM_MODULE": module}
    with root.running("dbus-daemon --session --address $DBUS_SESSION_BUS_ADDRESS", **session):
        until(root.path(f"/tmp/bus-{module}").exists, "the session's bus")
        with root.running(daemon, **session):
            until(lambda: root.run("ls .config/ibus/bus 2>/dev/null", check=False), "the input method")
            jobs.launch(root, folder='"$PROJECT"', **session)
            desktop.click("Message")
            until(lambda: root.run(f"set +e; {choose}", check=False, **session).endswith("pinyin"), "pinyin")
            desktop.type("nihao ")
            until(lambda: desktop.text("Message") == "你好", "the characters")
            desktop.type("abc\n")  # Enter takes the letters as they are, and does not send
            until(lambda: desktop.text("Message") == "你好abc", "the letters")
    assert not model.requests


def test_it_runs_on_wayland(root, model, project, reader):
    root.install("weston")
    session = {"XDG_RUNTIME_DIR": root.run("mktemp -d"), "WAYLAND_DISPLAY": "weston", "DISPLAY": ""}
    with root.running("weston --backend=headless-backend.so --use-pixman -S weston", **session):
        until(root.path(f"{session['XDG_RUNTIME_DIR']}/weston").exists, "the compositor")
        jobs.launch(root, folder='"$PROJECT" 2> wayland.log', WAYLAND_DEBUG="client", **session)
        log = root.path("/home/user/wayland.log")
        until(lambda: re.search(r"wl_surface.\d+\.attach\(wl_buffer", log.read_text()), "a frame")
        assert 'set_app_id("ctor-desktop")' in log.read_text()
        assert reader.find("Message")
    until(lambda: not running(root, "ctor-desktop"), "the app to end with its compositor")


def test_uninstalling_leaves_the_persons_data(root, model, project):
    root.run('ctor --project "$PROJECT" hello')
    data = "find ~/.local/share/ctor-desktop -type f -exec sha256sum {} + | sort"
    before = root.run(data)
    root.run("apt-get purge -y -qq ctor-desktop", user="root")
    assert not root.run("find /opt /usr /etc -name '*ctor-desktop*' 2>/dev/null", user="root", check=False)
    assert root.run(data) == before != ""
