"""`rb serve`: one list of the public calls, over HTTP and over the Model Context Protocol."""
