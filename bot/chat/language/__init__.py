"""Phrases and numbers, and reading what people type: amounts, languages and time zones."""
