"""The site, in layers. Imports run down this list and never up.

pages, api, management   a few lines around one query or action
actions                  everything that changes data
queries                  everything that reads it
models                   the tables, whose history is in `migrations`
config                   settings, the file storage and the broker
"""
