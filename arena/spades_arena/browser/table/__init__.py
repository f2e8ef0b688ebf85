"""`arena table`: a person plays one game in a browser, under the same referee as any bot."""
