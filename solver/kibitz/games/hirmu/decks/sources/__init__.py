"""Each kind of file as rows of typed cells."""
