"""Mail on its way out: the outbox, composing from a view, and delivery."""
