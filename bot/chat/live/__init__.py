"""Messages that change, or are posted, with no click to answer."""
