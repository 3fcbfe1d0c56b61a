"""What a provider posts: mail that has arrived, and reports on ours.

Only `views` and `access` are loaded at the start. The rest is loaded by the first call.
"""
