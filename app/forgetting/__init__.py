"""Plan, erase, verify, receipts."""
