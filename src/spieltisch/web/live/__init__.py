"""What runs beside the requests: sockets, and moves that nobody clicks."""
