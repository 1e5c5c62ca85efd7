"""Tables, reports and sorted folders to hand in."""
