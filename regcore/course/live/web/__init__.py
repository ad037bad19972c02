"""An explorer on a web page: its recorded frames, and the element that shows them."""
