"""An optional language model words highlights as cards. Nothing that it writes goes unchecked."""
