"""What ladders and tournaments share: terms, deadlines, who may see them, and results."""
