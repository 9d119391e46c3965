# Publishes the web page and the manual. In the repository's settings, set the source of Pages to
# GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/build-page
      - name: Build the manual, which fails on a broken link
        run: python -m pip install --quiet ".[docs]" && zensical build --strict --clean
      - run: cp web/dist/glaive.html web/dist/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  publish:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
