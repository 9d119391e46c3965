name: Check a GURPS roster under GLAIVE
description: Runs glaive-gcs check, and shows each finding beside its line and in the job summary.
branding:
  icon: shield
  color: gray-dark

inputs:
  paths:
    description: Character files or folders, one to a line.
    default: .
  strict:
    description: Whether warnings fail the job too.
    default: "false"
  format:
    description: One of github, text, json, sarif and junit.
    default: github
  output:
    description: A file for the report, which otherwise goes to the log.
    default: ""
  args:
    description: More options for glaive-gcs check, separated by spaces.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install glaive-gcs
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m pip install --quiet --upgrade --target "$RUNNER_TEMP/glaive-gcs" "$GITHUB_ACTION_PATH"

    # Inputs arrive as variables, so that the shell never reads them as code.
    - name: Check the roster
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHONPATH: ${{ runner.temp }}/glaive-gcs
        ROSTER: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -a arguments <<< "--format $FORMAT ${ARGS//$'\n'/ }"
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        arguments+=(--summary-file "$GITHUB_STEP_SUMMARY" --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$ROSTER"
        if [ -n "$OUTPUT" ]; then exec > "$OUTPUT"; fi
        "$PYTHON" -P -m glaive_gcs check "${arguments[@]}"
