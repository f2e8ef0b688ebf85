"""What staff see and do: the queue, the workers, accounts, clubs and sanctions."""
