"""The console inside a child. No process is kept between two lines, so each child plays the whole session again."""
