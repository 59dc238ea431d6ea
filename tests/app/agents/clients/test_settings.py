import json
import os
import stat
import subprocess
import tomllib

import pytest

from app.agents.clients import installation, settings_file
from app.agents.clients.catalogue import find_program
from app.agents.clients.entry import Entry
from app.agents.clients.settings import Settings
from app.agents.clients.settings_file import SettingsChangedError, SettingsError
from app.agents.clients.status import ClientState, client_status
from app.vocabulary import Client
from tests.support.computer import write

posix = pytest.mark.skipif(os.name != "posix", reason="modes and links")
OTHERS = '{"mcpServers": {"mail": {"command": "m", "env": {"KEY": "invented-secret"}}}, "n": 1}'


@pytest.fixture
def entry(tmp_path):
    return Entry.for_vault(tmp_path / 'a "vault" ø', "the-token")


@pytest.fixture
def cursor():
    return find_program(Client.CURSOR)


def add(program, entry):
    return Settings.read(program).with_entry(entry).apply()


@pytest.mark.parametrize(
    ("client", "system", "file"),
    [
        ("claude-desktop", "linux", ".config/Claude/claude_desktop_config.json"),
        (
            "claude-desktop",
            "darwin",
            "Library/Application Support/Claude/claude_desktop_config.json",
        ),
        ("claude-desktop", "win32", "AppData/Roaming/Claude/claude_desktop_config.json"),
        ("vscode", "linux", ".config/Code/User/mcp.json"),
        ("vscode", "darwin", "Library/Application Support/Code/User/mcp.json"),
        ("claude-code", "win32", ".claude.json"),
        ("cursor", "darwin", ".cursor/mcp.json"),
        ("codex", "linux", ".codex/config.toml"),
    ],
)
def test_the_usual_places(home, client, system, file):
    assert find_program(Client(client), system).file == home / file


@pytest.mark.parametrize(
    ("client", "system", "variable", "file"),
    [
        ("codex", "linux", "CODEX_HOME", "config.toml"),
        ("claude-code", "linux", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("vscode", "linux", "XDG_CONFIG_HOME", "Code/User/mcp.json"),
        ("vscode", "win32", "APPDATA", "Code/User/mcp.json"),
    ],
)
def test_a_programs_own_variable_wins(tmp_path, monkeypatch, client, system, variable, file):
    monkeypatch.setenv(variable, str(tmp_path))
    assert find_program(Client(client), system).file == tmp_path / file


def test_the_packaged_claude_desktop_has_a_folder_of_its_own(home):
    folder = home / "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude"
    folder.mkdir(parents=True)
    assert find_program(Client.CLAUDE_DESKTOP, "win32").file.parent == folder


@pytest.mark.parametrize("client", Client)
def test_each_program_from_nothing_to_connected_and_back(client, entry, tmp_path):
    program = find_program(client)
    assert not client_status(client, entry.vault_path).installed

    assert add(program, entry) is None

    read = tomllib.loads if client is Client.CODEX else json.loads
    key = {"codex": "mcp_servers", "vscode": "servers"}.get(client, "mcpServers")
    ours = read(program.file.read_text("utf-8"))[key]["memlens"]
    assert ours["args"][-1] == "mcp"
    assert ours["env"] == {"MEMLENS_TOKEN": "the-token", "MEMLENS_VAULT": str(entry.vault_path)}
    assert client_status(client, entry.vault_path).description == "Connected"
    assert client_status(client, tmp_path).state is ClientState.OTHER_VAULT
    Settings.read(program).without_entry().apply()
    assert client_status(client, entry.vault_path).state is ClientState.NOT_CONNECTED


def test_the_change_shows_no_secret_and_keeps_what_the_owner_added(cursor, entry):
    env = {"MEMLENS_TOKEN": "former", "MEMLENS_PASSPHRASE": "open sesame", "MINE": "private"}
    settings = json.loads(OTHERS)
    settings["mcpServers"]["memlens"] = {"command": "/old", "args": [], "env": env, "timeout": 9}
    write(cursor.file, json.dumps(settings))

    change = Settings.read(cursor).with_entry(entry)
    change.apply()

    shown = "\n".join(change.diff) + repr(change)
    secrets = ("invented-secret", "the-token", "former", "open sesame", "private")
    assert [secret for secret in secrets if secret in shown] == []
    assert '-       "command": "/old",' in change.diff
    assert "1 other server" in change.summary
    ours = json.loads(cursor.file.read_bytes())["mcpServers"]["memlens"]
    assert (ours["timeout"], ours["env"]) == (9, {**entry.env, "MINE": "private"})


def test_renewing_changes_only_the_token_in_toml(entry):
    codex = find_program(Client.CODEX)
    add(codex, entry)
    text = codex.file.read_text("utf-8").replace(
        "args =", "# mine\nstartup_timeout_sec = 2.5\nargs ="
    )
    write(codex.file, text)
    add(codex, Entry.for_vault(entry.vault_path, "another"))
    assert codex.file.read_text("utf-8") == text.replace("the-token", "another")


def test_the_other_servers_do_not_look_as_if_they_came_or_went(cursor, entry):
    write(cursor.file, OTHERS)
    adding = Settings.read(cursor).with_entry(entry)
    adding.apply()
    for sign, change in (("+", adding), ("-", Settings.read(cursor).without_entry())):
        assert change.diff[1:3] == ('    "mcpServers": {', f'{sign}     "memlens": {{')
        assert change.diff[-3:] == (f"{sign}     }}", "    }", "  }")


def test_no_backup_overwrites_another(cursor, entry):
    write(cursor.file, OTHERS)
    first = add(cursor, entry)
    connected = cursor.file.read_bytes()
    second = Settings.read(cursor).without_entry().apply()
    assert (first.read_text(), second.read_bytes()) == (OTHERS, connected)
    assert json.loads(cursor.file.read_bytes()) == json.loads(OTHERS)


@pytest.mark.parametrize("content", ["", " \n", "// nothing yet", "\ufeff{}\r\n", "\ufeff"])
def test_files_that_are_as_good_as_empty(cursor, entry, content):
    write(cursor.file, content)
    add(cursor, entry)
    assert Settings.read(cursor).entry.token == "the-token"
    assert cursor.file.read_text("utf-8").startswith(content.strip().rstrip("}"))


@posix
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o660, 0o660), (0o600, 0o600)])
def test_a_link_is_followed_and_the_token_is_not_left_open_to_all(
    cursor, entry, tmp_path, before, after
):
    real = write(tmp_path / "dotfiles" / "mcp.json", OTHERS)
    real.chmod(before)
    cursor.folder.mkdir()
    cursor.file.symlink_to(real)

    backup = add(cursor, entry)

    assert cursor.file.is_symlink()
    assert "the-token" in real.read_text("utf-8")
    assert list(real.parent.iterdir()) == [real]
    assert [stat.S_IMODE(one.stat().st_mode) for one in (real, backup)] == [after, 0o600]


def test_a_file_that_changed_since_it_was_shown_is_left_alone(cursor, entry):
    change = Settings.read(cursor).with_entry(entry)
    write(cursor.file, OTHERS)
    with pytest.raises(SettingsChangedError):
        change.apply()
    assert [one.read_text() for one in cursor.folder.iterdir()] == [OTHERS]


@pytest.mark.parametrize(
    ("client", "content", "cause"),
    [
        ("cursor", '{\n"a": 1\n"b": 2}', "line 3, column 1"),
        ("cursor", '{"mcpServers": []}', "does not hold servers by name"),
        ("cursor", '{"mcpServers": {"memlens": {"url": "x"}}}', "does not start Memlens"),
        ("cursor", "{}".encode("utf-16"), "not UTF-8"),
        ("cursor", '{"a": "ø"}'.encode("cp1252"), "not UTF-8"),
        pytest.param("cursor", '{"a":' * 200_000, "nested too deeply", id="deep"),
        ("claude-desktop", "{\n// mine\n}", "allows no comments"),
        ("codex", "a = 1\na = 2\n", "not valid TOML.*line 2"),
    ],
)
def test_what_cannot_be_merged_is_refused_with_its_cause(entry, client, content, cause):
    program = find_program(Client(client))
    before = write(program.file, content).read_bytes()
    with pytest.raises(SettingsError, match=cause):
        add(program, entry)
    assert [one.read_bytes() for one in program.file.parent.iterdir()] == [before]


def test_a_folder_a_protected_file_and_a_huge_one_are_refused(cursor, entry, monkeypatch):
    cursor.file.mkdir(parents=True)
    assert "is not a file" in client_status(Client.CURSOR, entry.vault_path).problem
    cursor.file.rmdir()
    write(cursor.file, OTHERS).chmod(0o444)
    with pytest.raises(SettingsError, match="read-only"):
        add(cursor, entry)
    monkeypatch.setattr(settings_file, "LARGEST_MIB", 0)
    with pytest.raises(SettingsError, match="over the limit"):
        add(cursor, entry)


def test_an_edit_that_would_touch_anything_else_is_not_made(cursor, entry, monkeypatch):
    write(cursor.file, OTHERS)
    monkeypatch.setattr("app.agents.clients.jsonc.put", lambda *_: entry.snippet(cursor))
    with pytest.raises(SettingsError, match="cannot change safely"):
        add(cursor, entry)


@posix
@pytest.mark.parametrize("installed", [True, False])
def test_the_command_starts_from_any_folder_with_no_path(tmp_path, monkeypatch, installed):
    if not installed:
        monkeypatch.setattr(installation, "_is_the_installed_one", lambda: False)
    write(tmp_path / "app" / "__init__.py", "raise SystemExit('the wrong app')")
    command = [*installation.own_command(), "--version"]
    result = subprocess.run(command, cwd=tmp_path, env={"PATH": ""}, capture_output=True)
    assert result.stdout.startswith(b"memlens "), result.stderr
