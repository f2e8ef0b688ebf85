"""The site: models, the operations on them, pages and the REST API."""
