version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # The direction of imports, as in docs/architecture.md. Tests may look upward.
      rules:
        trusted:
          list-mode: lax
          files: ["**/internal/kernel/**", "**/harness/ir/**", "**/harness/speckdl/**", "**/harness/rust/**", "!$test"]
          allow:
            - github.com/lagrangia/lagrangia/internal/kernel/
            - github.com/lagrangia/lagrangia/harness/ir
            - github.com/lagrangia/lagrangia/harness/speckdl
            - github.com/lagrangia/lagrangia/harness/rust
            - github.com/lagrangia/lagrangia/internal/worktime # it can only cut work short
          deny:
            - {pkg: github.com/lagrangia/lagrangia, desc: what a proof rests on imports nothing that searches}
        prover:
          list-mode: lax
          files: ["**/internal/prover/**", "!$test"]
          allow:
            - github.com/lagrangia/lagrangia/internal/kernel/
            - github.com/lagrangia/lagrangia/internal/prover
            - github.com/lagrangia/lagrangia/internal/lists
            - github.com/lagrangia/lagrangia/harness/ir
          deny:
            - {pkg: github.com/lagrangia/lagrangia, desc: the prover knows only terms and systems}
        oracle:
          files: ["**/internal/rustc/**", "!$test"]
          deny:
            - {pkg: github.com/lagrangia/lagrangia/internal/kernel, desc: the oracle is independent of what it checks}
            - {pkg: github.com/lagrangia/lagrangia/internal/prover, desc: the oracle is independent of what it checks}
        below-the-experiment:
          files: ["**/harness/**", "**/generators/**", "**/corpus/**", "**/internal/rustgen/**", "**/internal/rustc/**", "**/internal/claim/**", "!$test"]
          deny:
            - {pkg: github.com/lagrangia/lagrangia/falsify, desc: the experiment stands above}
            - {pkg: github.com/lagrangia/lagrangia/internal/runs, desc: the experiment stands above}
        below-the-reports:
          files: ["!**/internal/cli/**", "!**/cmd/**", "!**/reports/**", "!$test"]
          deny:
            - {pkg: github.com/lagrangia/lagrangia/reports, desc: computation returns data and only the command prints it}
            - {pkg: github.com/lagrangia/lagrangia/internal/cli, desc: the command stands on top}
    exhaustive:
      # A default does not excuse a missing case. Where all other cases do mean the same, such
      # as "no rewrite applies", end the line of the switch with "//nolint:exhaustive // reason".
      default-signifies-exhaustive: false
  exclusions:
    rules:
      # Only in trusted code can a forgotten case become a wrong proof.
      - linters: [exhaustive]
        path-except: (internal/kernel|harness/(ir|speckdl|rust|verify))/
      - linters: [exhaustive]
        path: _test\.go
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
