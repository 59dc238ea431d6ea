import pytest

from app.errors import InvalidInputError
from app.selection.synthesis.address import read_address
from app.selection.synthesis.running import synthesise
from app.selection.synthesis.setting import language_model, turn_off, use_model


@pytest.mark.parametrize(
    "path", ["", "/", "/v1", "/v1//", "/v1/chat/completions", "/v1/models", "/api", "/api/chat"]
)
@pytest.mark.parametrize("start", ["localhost:11434", " HTTP://LocalHost:11434"])
def test_an_address_is_understood_however_it_was_pasted(start, path):
    assert read_address(start + path).url == "http://localhost:11434/v1"


def test_a_path_before_the_version_is_kept():
    assert read_address("https://a.example/api/v1/").url == "https://a.example/api/v1"


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "127.8.0.2", "[::1]"])
def test_loopback_needs_no_warning(host):
    assert read_address(f"{host}:8080").warning is None


@pytest.mark.parametrize(
    "host", ["192.0.2.7", "0.0.0.0", "localhost.example", "127.0.0.1.example", "[2001:db8::1]"]
)
def test_any_other_address_is_warned_of(host):
    assert "will leave this computer" in read_address(host).warning
    assert "unencrypted" in read_address(host).warning
    assert "unencrypted" not in read_address(f"https://{host}").warning


@pytest.mark.parametrize(
    "address",
    [
        *("", "http://", "ftp://a.example", "a b", "localhost:99999", "http://[::1", "a" * 501),
        *("http://ida:hush@a.example", "http://a.example/?key=hush", "http://a.example\\localhost"),
    ],
)
def test_a_bad_address_is_refused_and_not_quoted(address):
    with pytest.raises(InvalidInputError) as refusal:
        read_address(address)
    assert "hush" not in str(refusal.value)


def test_it_is_off_until_named_and_can_be_turned_off(vault):
    assert language_model(vault) is None
    with pytest.raises(InvalidInputError, match="No language model"):
        synthesise(vault)
    use_model(vault, "localhost:1", "wren")
    use_model(vault, "localhost:2", " finch ")
    model = language_model(vault)
    assert (model.address.url, model.name) == ("http://localhost:2/v1", "finch")
    turn_off(vault)
    assert language_model(vault) is None


def test_another_computer_needs_a_yes_and_a_model_a_name(vault):
    with pytest.raises(InvalidInputError, match="needs your yes"):
        use_model(vault, "models.example", "wren")
    with pytest.raises(InvalidInputError, match="Name the model"):
        use_model(vault, "localhost:1", " ")
    assert language_model(vault) is None
    use_model(vault, "models.example", "wren", may_leave=True)
    assert not language_model(vault).address.on_this_computer
