"""The queue of record, the broker that wakes workers for it, and the workers' register."""
