name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its chromium package
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
