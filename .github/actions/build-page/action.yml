name: Build the web page
description: Makes web/dist/glaive.html, and tests it against the command line.

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version: "3.12"
    - uses: actions/setup-node@v7
      with:
        node-version: 24
    - shell: bash
      env:
        CHROMIUM: /usr/bin/google-chrome
      run: |
        python -m pip install --quiet .
        npm --prefix web ci
        npm --prefix web run build
        npm --prefix web test
