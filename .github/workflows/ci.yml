name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its chromium package
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a test starts from the first release's lessons
      # In a container, the checkout belongs to another user, and Git refuses to read it.
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3 # for geckodriver
        with:
          init-shell: none
      - name: Try the newest versions, once a week
        if: github.event_name == 'schedule'
        run: make lock && git diff constraints.txt
      - name: Sweep all lessons in the browsers, once a week
        if: github.event_name == 'schedule'
        run: echo PYTEST_ADDOPTS=--all-lessons >> "$GITHUB_ENV"
      # In a container, HOME belongs to another user too, and Firefox refuses to start as root there.
      - run: HOME=/root bash .ci/run
