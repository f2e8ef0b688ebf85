"""The REST API under /api/v1/: a module for each subject, with its serializers and views."""
