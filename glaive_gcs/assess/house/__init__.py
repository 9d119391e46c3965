"""How each house rule changes an assessment. The core knows none of them."""
