"""What the server can ask the fork server to do about one child, each as one byte on that child's order socket.

Only the fork server, which is the child's parent, can safely signal it and learn how it ended. Closing the socket ends
the child.
"""

# Have the child say which line it is on, and leave.
INTERRUPT = b"!"
# End the child, and answer with its exit status.
REPORT_STATUS = b"?"
# Give the child a low claim on the processor, and make another ready in its place.
MOVE_TO_BACKGROUND = b"~"
