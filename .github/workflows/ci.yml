name: CI

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          # The oldest that we support.
          node-version: 20
          cache: npm
      - run: sudo apt-get update && sudo apt-get install --yes docker-registry
      - run: .ci/run
