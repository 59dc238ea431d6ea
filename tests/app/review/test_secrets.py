"""Every key here is invented, and is put together from parts so that scanners pass this file."""

import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.review.secrets import MASK, holds_secret, mask_secrets

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def body(length):
    return ("q7Zr2Lm9Xc4Tb8Wd" * 10)[:length]


KEYS = [
    "AK" + "IA" + body(16).upper(),
    "gh" + "p_" + body(36),
    "github" + "_pat_" + body(22) + "_" + body(59),
    "gl" + "pat-" + body(20),
    "sk" + "-ant-api03-" + body(93),
    "sk" + "-proj-" + body(20) + "_" + body(40),
    "sk" + "-" + body(48),
    "sk" + "_live_" + body(99),
    "AI" + "za" + body(35),
    "hf" + "_" + body(34),
    "xo" + "xb-1234567890-1234567890-" + body(24),
    "S" + "G." + body(22) + "." + body(43),
    "ey" + "J" + body(17) + ".ey" + "J" + body(30) + "." + body(43),
    "4111 " + "1111 " * 2 + "1111",
    "5555" + "55555555" + "4444",
    "3782-" + "822463-" + "10005",
]
PHRASES = [
    ("the wifi password is {}", "hunter2!x"),
    ("My password is {}.", "swordfish"),
    ("The password for the office router is now {}, says Ana.", "Tr0ub4dor&3"),
    ("Ana's passphrase is {}", "correct horse battery staple"),
    ("The password is “{}” for now", "open sesame"),
    ("I changed the password to {} yesterday", "maple42tree"),
    ("Log in as admin, password {}", "maple42tree"),
    ("**Password:** {}", "maple42tree"),
    ("DB_PASSWORD={} in staging", "letmein"),
    ("PGPASSWORD={} psql", "maple42"),
    ('{{"dbPassword": "{}"}}', "maple tree"),
    ("API key: {}", body(12)),
    ("ACME_API_KEY={}", body(32)),
    ("aws_secret_access_key = {}", body(20) + "/" + body(19)),
    ("The deploy token is {}", body(24)),
    ("PIN is {}.", "4821"),
    ("Valid to 2029 {} 12/29", "4111 " + "1111 " * 2 + "1111"),
    ("The PIN for her bank card is {}", "4821"),
    ("Authorization: Bearer {}", body(18)),
    ("postgres://ana:{}@db.example/main", "s3cr@t"),
    ("redis://:{}@cache.example", "maple"),
    ("Adgangskoden til routeren er {}", "blåbær77"),
    ("Min pinkode er {}", "4821"),
    ("Hasło do wifi to {}", "żubr2026!"),
]
ORDINARY = [
    "The password is stored in the team's manager",
    "Password policy is strict",
    "The password is weak.",
    "The password was changed.",
    "The password is case-sensitive.",
    "The password is 12 characters long",
    "The password is Ana's birthday",
    "Password: see the vault",
    "Send the password to Marta.",
    "Moved the password to 1Password",
    "Sent the password to ana2@example.org",
    "She forgot her password on Monday and the office was closed.",
    "Ana forgot the password to the router and is upset.",
    "The API key is in ACME_API_KEY",
    "API key: ${ACME_KEY}",
    "api_key = os.environ['ACME_KEY2']",
    "The private key is ~/.ssh/id_ed25519",
    "pwd is /home/ana/site",
    "token budget is 4000",
    "The secret is patience",
    "Tomas's locker code is QUILL-4471",
    "Pin to 2024 until the spin is 1200",
    "Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "The cache key is 123e4567-e89b-12d3-a456-426614174000",
    "Order number " + "4111" + "1111" * 3,
    "Pay into XX00 2000 " + "4111 " + "1111 " * 3,
    "The number 4111 1111 1111 1112 fails the check",
    "The marker is zqxjkvbwpfhgmtrdlnsc7731",
    "APARTMENTS in task-management-for-the-whole-of-the-department",
    "Use bearer authentication-middleware",
    "https://example.org:8080/a@b and postgres://user:password@host",
    "Adgangskoden er gemt i boksen",
    "Hasło jest zapisane w sejfie",
]


@pytest.mark.parametrize(("sentence", "secret"), [*(("Use {}.", key) for key in KEYS), *PHRASES])
def test_a_secret_is_found_and_only_it_is_masked(sentence, secret):
    assert holds_secret(sentence.format(secret))
    assert mask_secrets(sentence.format(secret)) == sentence.format(MASK)
    assert not holds_secret(sentence.format(MASK))


@pytest.mark.parametrize("sentence", ORDINARY)
def test_ordinary_sentences_pass(sentence):
    assert not holds_secret(sentence)
    assert mask_secrets(sentence) == sentence


@pytest.mark.parametrize("kind", ["", "RSA ", "OPENSSH ", "ENCRYPTED "])
def test_a_private_key_is_masked_whole_even_when_cut_off(kind):
    opening, closing = (f"-----{word} {kind}PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))
    key = f"{opening}\n{body(64)}\n{body(30)}==\n"
    assert mask_secrets(f"Before\n{key}{closing}\nafter") == f"Before\n{MASK}\nafter"
    assert mask_secrets(f"Before\n{key}") == f"Before\n{MASK}"


def test_a_very_long_password_is_masked_to_its_end():
    assert mask_secrets("password: " + body(100) * 20 + " ok") == f"password: {MASK} ok"


def test_no_key_is_sent_anywhere_to_be_verified(monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address: attempts.append(address))
    assert all(holds_secret(key) for key in KEYS)
    assert attempts == []


@seeded
@given(st.sampled_from(KEYS), st.text(max_size=30), st.text(max_size=30))
def test_a_key_is_masked_in_any_surroundings(key, before, after):
    assert key not in mask_secrets(f"{before} ({key}) {after}")


@seeded
@given(
    st.lists(
        st.sampled_from(
            [*KEYS, *" :='\"\n.@-", MASK, "password", " is ", "PIN ", "4821", "bearer ", "://a:"]
        ),
        max_size=12,
    ).map("".join)
)
def test_masked_text_holds_no_secret(text):
    masked = mask_secrets(text)
    assert not holds_secret(masked)
    assert (masked != text) == holds_secret(text)
