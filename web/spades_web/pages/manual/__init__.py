"""What an author needs from the server itself: the manual, the API's reference and downloads."""
