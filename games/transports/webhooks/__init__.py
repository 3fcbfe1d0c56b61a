"""What a provider posts: mail that has arrived, and reports on ours."""
