"""Settings, and the services that they name: the file storage and the broker."""
