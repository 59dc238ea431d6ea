"""Readers for the memories that other programs keep, one module for each."""
