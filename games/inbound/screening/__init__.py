"""Tells machines' mail from people's."""
