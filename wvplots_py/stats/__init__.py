"""Numbers only: nothing here reads a frame or imports matplotlib."""
