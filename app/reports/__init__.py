"""Reports that leave the vault as files, and the signatures that some of them carry."""
