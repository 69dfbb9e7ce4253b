"""Who somebody is, on all their devices, with no password."""
