"""The ways out. Each sends one post at a time, and sorts its failures into the same kinds."""
