"""The pages. A view parses a request, calls the classroom, and renders."""
