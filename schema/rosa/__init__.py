"""Rosa: the character and the ledger, then the requests and results in the order of play."""
