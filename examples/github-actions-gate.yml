# Keeps a baseline from main, gates each pull request on it, and reports in one comment.
# Copy this to .github/workflows/ in your own project, which needs:
#   vendor/evaldelta.tgz    made by "npm pack" in a clone of evaldelta, which is not on npm
#   an eval file            with one version; name both under "env" below
name: Eval gate

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

env:
  EVAL_FILE: evals/app.eval.ts
  VERSION: app
  # The workflow overwrites this branch. A pull request cannot pass by editing the baseline, since it is not in the tree.
  BASELINE_BRANCH: eval-baseline

permissions:
  contents: read

# A later push replaces an earlier one, so an old result never overwrites a new one.
concurrency:
  group: eval-gate-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  baseline:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install
        run: |
          npm ci
          npm install --global ./vendor/evaldelta.tgz

      - name: Evaluate main
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          evaldelta run "$EVAL_FILE" --out "$RUNNER_TEMP/main" --format markdown >> "$GITHUB_STEP_SUMMARY"

      # The branch holds one commit with one file, so old baselines do not pile up.
      - name: Store the baseline
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          blob=$(git hash-object -w "$RUNNER_TEMP/main/$VERSION.jsonl")
          tree=$(printf '100644 blob %s\tbaseline.jsonl\n' "$blob" | git mktree)
          commit=$(git commit-tree "$tree" -m "Baseline for $GITHUB_SHA")
          git push --force origin "$commit:refs/heads/$BASELINE_BRANCH"

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install
        run: |
          npm ci
          npm install --global ./vendor/evaldelta.tgz

      - name: Fetch the baseline
        run: |
          branch=$(git ls-remote origin "refs/heads/$BASELINE_BRANCH")
          if [ -n "$branch" ]; then
            git fetch --depth 1 origin "refs/heads/$BASELINE_BRANCH"
            mkdir "$RUNNER_TEMP/main"
            git show FETCH_HEAD:baseline.jsonl > "$RUNNER_TEMP/main/$VERSION.jsonl"
          fi

      # Corrected labels and changed metrics must count for both runs. This calls no program, but may call a judge.
      - name: Rescore the baseline
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          if [ -d "$RUNNER_TEMP/main" ]; then
            evaldelta score "$EVAL_FILE" --out "$RUNNER_TEMP/main" --output "$RUNNER_TEMP/main.md"
          fi

      - name: Evaluate this branch
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          evaldelta run "$EVAL_FILE" --out "$RUNNER_TEMP/branch" --output "$RUNNER_TEMP/branch.md"

      # The step fails unless the gate passes: status 1 is a failure, 3 is inconclusive and 2 is bad input.
      - name: Gate
        run: |
          cd "$RUNNER_TEMP"
          if [ ! -d main ]; then
            printf '### No baseline yet\n\nThis workflow stores one when it runs on main. This branch alone:\n\n' > report.md
            cat branch.md >> report.md
            exit 3
          fi
          evaldelta gate "main/$VERSION.jsonl" "branch/$VERSION.jsonl" --margin 2% --output report.md --output report.html

      # This runs after a failure too, so that an earlier "Gate passed" is not left standing.
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          cd "$RUNNER_TEMP"
          [ -f report.md ] || printf '### The gate did not run\n\nThe log of the job says why.\n' > report.md
          cat report.md >> "$GITHUB_STEP_SUMMARY"

      # A fork's token cannot write. The report goes by file, so no shell ever reads its text.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
        run: |
          cd "$RUNNER_TEMP"
          { printf '<!-- evaldelta-gate -->\n\n'; cat report.md; printf '\nFor commit %s.\n' "$COMMIT"; } > comment.md
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- evaldelta-gate -->"))) | .id'
          id=$(gh api "$issues/$PULL_REQUEST/comments" --paginate --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api "$issues/comments/$id" --method PATCH --field body=@comment.md --silent
          else
            gh api "$issues/$PULL_REQUEST/comments" --method POST --field body=@comment.md --silent
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: eval-report
          path: ${{ runner.temp }}/report.html
          if-no-files-found: ignore
