"""The queue of raised hands."""
