"""Raw mail into headers and text, in time linear in its size."""
