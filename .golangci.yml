version: "2"
linters:
  default: standard
  enable: [errorlint, lll, misspell, revive, unconvert]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll:
      line-length: 120
      tab-width: 4
    staticcheck:
      # Errors are lessons: whole sentences, often starting with a card's name.
      checks: [all, -ST1005]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: unused-parameter
        - name: indent-error-flow
        - name: receiver-naming
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
