"""Rules of thumb, by which the search expects everyone to go on after the move that it tries."""
