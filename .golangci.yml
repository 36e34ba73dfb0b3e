version: "2"
linters:
  default: standard
  enable: [misspell, unconvert, wastedassign]
  exclusions:
    presets: [std-error-handling]
