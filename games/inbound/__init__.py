"""From a mail that arrives to the text that its sender typed."""
