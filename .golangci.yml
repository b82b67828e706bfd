version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errorlint:
      # As in encoding/json, io.EOF and our own error types are compared and asserted unwrapped on purpose.
      comparison: false
      asserts: false
    nolintlint:
      require-explanation: true
      require-specific: true
      # A line may need its exception on one toolchain only.
      allow-unused: true
    revive:
      rules:
        - name: blank-imports
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
  exclusions:
    rules:
      # With dot imports, avo code reads as assembly.
      - path: _generate/
        text: "dot.imports"
      # Config.Required defines this option, which staticcheck does not know.
      - linters: [staticcheck]
        text: "SA5008: .* unknown `required` tag option"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
