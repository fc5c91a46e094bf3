"""Reports, and what moderators and the operator do."""
