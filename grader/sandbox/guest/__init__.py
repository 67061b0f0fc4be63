"""The code inside a confined process. It can import nothing that was not loaded beforehand."""
