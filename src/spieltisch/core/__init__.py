"""What every game fulfils and shares."""
