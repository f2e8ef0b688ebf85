"""The HTML pages: a module and a folder of templates for each subject, and `urls`."""
