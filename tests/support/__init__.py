"""What several test files share. It holds no test."""
