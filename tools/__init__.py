"""What only maintainers run. See docs/development.md."""
