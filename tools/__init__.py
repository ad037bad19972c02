"""What only maintainers run. See CONTRIBUTING.md."""
