version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - gocritic
    - modernize
    - nilerr
    - revive
    - unconvert
    - usetesting
  settings:
    modernize:
      # Its advice is for hot loops. Printing has a buffer of its own, and the loops that are left join a few parts.
      disable:
        - stringsbuilder
    gocognit:
      min-complexity: 30
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
