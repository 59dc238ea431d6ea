"""Search by meaning. Only `model` and `finding` import the extra's libraries or numpy."""
