# Attaches the wheel and the web page to a release that has been published on GitHub.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/build-page
      - name: Build the wheel, and try it away from the source
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          python -m pip wheel --quiet --no-deps --wheel-dir dist .
          cp web/dist/glaive.html dist/
          cd "$RUNNER_TEMP"
          python -m venv trial
          # The name holds the version, so this fails unless the tag is the wheel's.
          trial/bin/pip install --quiet "$GITHUB_WORKSPACE/dist/glaive_gcs-${TAG#v}-py3-none-any.whl"
          trial/bin/glaive-gcs show "$GITHUB_WORKSPACE/fixtures/party"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist

  # Only this job may write, and it runs none of the project's or its dependencies' code.
  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release upload "$TAG" glaive.html ./*.whl --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
