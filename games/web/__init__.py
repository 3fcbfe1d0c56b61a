"""The site: pages that call the same functions as mail does."""
