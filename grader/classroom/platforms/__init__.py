"""Learning platforms: the classes that follow their courses, and the marks that go back."""
