# Checks a pull request against data_sources/baselines/main.jsonl. Copy it to .github/workflows/ in a workspace.
# Refresh the baseline with `tutorbench baseline save main` whenever a change is meant to move the scores.
name: Tutor quality
on: pull_request
permissions:
  contents: read

jobs:
  compare:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # requirements.txt names your copy of tutorbench: a wheel, a folder or a git address.
      - run: pip install -r requirements.txt

      - uses: actions/cache/restore@v4
        with:
          path: ledger-backup.sqlite
          key: ledger-${{ github.run_id }}
          restore-keys: ledger-
      - name: Restore the paid calls
        run: if [ -f ledger-backup.sqlite ]; then mkdir -p warehouse && mv ledger-backup.sqlite warehouse/ledger.sqlite; fi

      - name: Run
        run: tutorbench run --max-cost 5 --fail-under 60
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - name: Compare with the baseline
        if: ${{ !cancelled() }}
        run: |
          tutorbench compare --baseline main --margin 2 --format junit > tutorbench.xml
          tutorbench compare --baseline main --margin 2 --format markdown --fail-on-regression >> "$GITHUB_STEP_SUMMARY"

      # A job that fails has still paid for its calls.
      - name: Keep the paid calls
        if: always()
        run: tutorbench ledger backup ledger-backup.sqlite
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: ledger-backup.sqlite
          key: ledger-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: tutorbench
          path: |
            tutorbench.xml
            reports/
